import { Hono, type HonoRequest } from "hono";
import { Refusal } from "../../../core/codes/refusal.ts";
import { isJsonObject, type Json, stringifyJson } from "../../../core/lib/json.ts";
import { text } from "../../../core/lib/text.ts";
import { requireOperator } from "../../operations/access.ts";
import { withBody } from "../../operations/body.ts";
import { execute } from "../../operations/execute.ts";
import { hasBody, type Operation } from "../../operations/operation.ts";
import { OPERATIONS } from "../../operations/registry.ts";
import type { Context } from "../../platform/context.ts";
import { dataResponse, type HeaderMap, jsonResponse, refusalResponse } from "./respond.ts";

const ANY_ORIGIN = { "Access-Control-Allow-Origin": "*" };

/** A route for each operation. */
export const api = new Hono<{ Bindings: Context }>();

for (const operation of OPERATIONS) {
  const route = operation.path.replace(/\{(\w+)\}/g, ":$1");
  api.on(operation.method, route, (c) => answer(operation, c.req, c.env));
  if (operation.allowsAnyOrigin) {
    api.options(route, (c) =>
      c.body(null, 204, {
        ...ANY_ORIGIN,
        "Access-Control-Allow-Methods": "GET",
        "Access-Control-Allow-Headers": "*",
      }),
    );
  }
}

export async function answer(
  operation: Operation,
  request: HonoRequest,
  context: Context,
): Promise<Response> {
  // `execute` checks this too, but only after the unauthorised body has been read and parsed.
  if (operation.access === "operator") requireOperator(request.raw.headers, context.settings);
  const answerWith = (body: Json | undefined): Promise<Response> =>
    answerInput(operation, inputOf(operation, request, body), request, context);
  return hasBody(operation) ? withBody(request.raw, answerWith) : answerWith({});
}

async function answerInput(
  operation: Operation,
  input: Json,
  request: HonoRequest,
  context: Context,
): Promise<Response> {
  const { headers } = request.raw;
  const idempotencyKey = headers.get("Idempotency-Key") ?? undefined;
  const execution = await execute(operation, { input, headers, idempotencyKey }, context);
  const extra: HeaderMap = operation.allowsAnyOrigin ? { ...ANY_ORIGIN } : {};
  if ("refusal" in execution)
    return refusalResponse(execution.refusal, execution.lang, context.origin, extra);

  const { output, isReplay } = execution;
  const status = operation.status ?? 200;
  if (isReplay) extra["Idempotent-Replayed"] = "true";
  if (operation.mediaType) return dataResponse(output as string, operation.mediaType, status, extra);
  if (operation.lines && wantsLines(request)) return linesResponse(operation.lines(output), output, extra);
  return jsonResponse(output, status, extra);
}

/** The path's fields, with the body or the query. Query fields that the operation lacks are ignored. */
function inputOf(operation: Operation, request: HonoRequest, body: Json | undefined): Json {
  const params: Record<string, string> = request.param();
  const query = Object.entries(request.query()).filter(
    ([name]) => name === "lang" || (!hasBody(operation) && Object.hasOwn(operation.input.shape, name)),
  );
  if (body === undefined && !operation.input.safeParse(params).success) {
    throw new Refusal("invalid_json", { message: text("The body is empty.", "请求体为空。") });
  }
  return body === undefined || isJsonObject(body)
    ? { ...Object.fromEntries(query), ...body, ...params }
    : body;
}

function wantsLines(request: HonoRequest): boolean {
  return /jsonl|ndjson/i.test(request.query("format") ?? request.header("Accept") ?? "");
}

/** Lines have no envelope, so the cursor goes in a header. */
function linesResponse(lines: readonly unknown[], output: unknown, headers: HeaderMap): Response {
  const cursor = isJsonObject(output) ? output.next_cursor : undefined;
  const body = lines.map((line) => `${stringifyJson(line)}\n`).join("");
  return dataResponse(
    body,
    "application/x-ndjson",
    200,
    cursor ? { ...headers, "Next-Cursor": `${cursor}` } : headers,
  );
}
