import * as z from "zod";
import { Refusal } from "../codes/refusal.ts";
import { validate } from "../codes/validate.ts";
import type { ReportOptions } from "../engine/report.ts";
import { requestFields } from "../engine/request.ts";
import { type Plan, plan } from "../engine/run.ts";
import { type Json, stringifyJson } from "../lib/json.ts";
import { JSON_LIMITS, parseJson } from "../lib/parse-json.ts";
import { hasHan, text, toLang } from "../lib/text.ts";
import { LOCAL_ORIGIN } from "../lib/urls.ts";
import type { CheckRequest, RequestError } from "./api.d.ts";

/** `private`, `pay`, `source` and `description` matter only to the service, and are ignored here. */
const requestSchema = z.strictObject({
  ...requestFields,
  private: z.unknown().optional(),
  pay: z.unknown().optional(),
  source: z.unknown().optional(),
  description: z.unknown().optional(),
});

/** Reads a request as the service would, and throws a `RequestError` where the service would refuse it. */
export function readRequest(request: CheckRequest): { plan: Plan; reader: ReportOptions } {
  const asked = typeof request?.lang === "string" ? toLang(request.lang) : undefined;
  const lang = asked ?? (hasHan(stringifyJson(request?.criteria ?? "")) ? "zh" : "en");
  try {
    const valid = validate(requestSchema, asJson(request), { code: "invalid_request", path: "" });
    return { plan: plan(valid), reader: { lang, origin: LOCAL_ORIGIN } };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message, path, next } = error.toBody(lang, LOCAL_ORIGIN);
    throw Object.assign(new Error(message), { code: error.code, path, next }) satisfies RequestError;
  }
}

/** The engine knows only JSON, so `undefined`, a `Date` and the like become what they would be on the wire. */
function asJson(request: unknown): Json {
  const parsed = parseJson(stringifyJson(request ?? null));
  if ("value" in parsed) return parsed.value;
  const limits = JSON.stringify(JSON_LIMITS);
  throw new Refusal("too_large", {
    message: text(`The request is past a limit on JSON: ${limits}.`, `请求超出了 JSON 的限制：${limits}。`),
  });
}
