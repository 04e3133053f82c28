import * as z from "zod";
import { Refusal } from "../../../core/codes/refusal.ts";
import { nameAdvice } from "../../../core/codes/validate.ts";
import { sha256 } from "../../../core/lib/bytes.ts";
import { CREDIT } from "../../../core/lib/credits.ts";
import { canonicalJson, isJsonObject, type Json, type JsonObject } from "../../../core/lib/json.ts";
import { type Text, text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import type { Step } from "../../platform/commit.ts";
import { compute } from "./compute.ts";
import type { PayMethod } from "./method.ts";
import { referral } from "./referral.ts";
import { runCheck } from "./run-check.ts";
import { trace } from "./trace.ts";

export const PAY_REWARD = CREDIT;

export const PAY_METHODS: ReadonlyMap<string, PayMethod> = new Map([
  ["trace", trace],
  ["run_check", runCheck],
  ["compute", compute],
  ["referral", referral],
]);

/** Validated by `paymentSteps`, so that every fault in it is `pay_rejected`, with an example. */
export const payField = z.unknown().meta({
  description: "Earns 1 credit in this call. A 402 shows each kind's data.",
  type: "object",
  properties: { kind: { enum: [...PAY_METHODS.keys()] }, data: {} },
  required: ["kind", "data"],
}) as z.ZodType<Json>;

/** The steps that earn the credit. Throws `pay_rejected` if `pay` is plainly invalid. */
export async function paymentSteps(call: Call, pay: Json): Promise<Step[]> {
  const { kind: sentKind, data, ...others }: JsonObject = isJsonObject(pay) ? pay : {};
  const kind = typeof sentKind === "string" ? sentKind : "";
  const method = PAY_METHODS.get(kind);
  if (!method) throw rejection(UNKNOWN_KIND, nameAdvice(kind, [...PAY_METHODS.keys()]), "trace");
  const reject = (reason: Text): Refusal => rejection(reason, [method.rule(call)], kind);
  if (data === undefined || Object.keys(others).length > 0) throw reject(WRONG_FIELDS);
  const digest = sha256(typeof data === "string" ? data : canonicalJson(data));
  const earning = { kind, target: call.caller.id, amount: PAY_REWARD, ref: `sha256:${digest.slice(0, 32)}` };
  return method.steps({ call, data, earning, reject });
}

function rejection(message: Text, advice: readonly Text[], kind: string): Refusal {
  const example = { pay: { kind, data: PAY_METHODS.get(kind)?.example } };
  const shown = JSON.stringify(example);
  return new Refusal("pay_rejected", {
    path: "pay",
    message,
    next: [...advice, text(`Write it like this: ${shown}`, `请参照此写法：${shown}`)],
    fields: { example },
  });
}

const UNKNOWN_KIND = text(
  "`pay` must be an object whose `kind` names a way to pay.",
  "`pay` 必须是对象，其 `kind` 须为某种支付方式的名称。",
);
const WRONG_FIELDS = text(
  "`pay` must have `kind` and `data`, and nothing else.",
  "`pay` 必须含有 `kind` 和 `data`，且不能有其他字段。",
);
