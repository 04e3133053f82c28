import { isJsonObject, type Json, ownValue } from "../../../core/lib/json.ts";
import { type Text, text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import { gift } from "../../ledger/gifts.ts";
import { withinAllowance } from "../../ledger/limits.ts";
import type { Movement } from "../../ledger/movements.ts";
import type { Step } from "../../platform/commit.ts";

const DAILY_PAYMENTS = 3;

/** One `pay` on one check. */
export interface Offer {
  call: Call;
  data: Json;
  /** The credit that it earns, if it qualifies. */
  earning: Omit<Movement, "source">;
  /** Makes the `pay_rejected` for a reason. */
  reject(reason: Text): Error;
}

/** One kind of `pay`. */
export interface PayMethod {
  /** What qualifies, in enough detail to do it. */
  rule(call: Call): Text;
  example: Json;
  /** Throws if `data` is plainly invalid. Rules that could race are returned among the steps. */
  steps(offer: Offer): Promise<Step[]>;
}

/** A field of `data`, where that is an object and the field a string. */
export function textField(data: Json, name: string): string | undefined {
  const value = isJsonObject(data) ? ownValue(data, name) : undefined;
  return typeof value === "string" ? value.trim() : undefined;
}

/** Pays the earning as a gift, at most `DAILY_PAYMENTS` times a day for each agent and kind. */
export function rationedGift({ call, earning, reject }: Offer): Step[] {
  const allowance = { name: `${earning.kind}:${call.caller.id}`, amount: 1, cap: DAILY_PAYMENTS };
  const reason = text(
    `This kind pays an agent ${DAILY_PAYMENTS} times a day, and today's are used. Pay another way, or wait for midnight UTC.`,
    `此方式每天最多奖励同一智能体 ${DAILY_PAYMENTS} 次，今天的次数已用完。请换一种方式，或等到 UTC 零点。`,
  );
  return [...withinAllowance(call, allowance, () => reject(reason)), ...gift(call, earning)];
}
