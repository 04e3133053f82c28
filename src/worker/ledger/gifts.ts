import { Refusal } from "../../core/codes/refusal.ts";
import type { Step } from "../platform/commit.ts";
import type { Call } from "./call.ts";
import { requirePrivilege } from "./eligibility.ts";
import { type Allowance, retryTomorrow, withinAllowance } from "./limits.ts";
import { type Movement, move, SERVICE } from "./movements.ts";

/** Pays free credit. Anyone can make new keys, so the daily cap is per network rather than per agent. */
export function gift(call: Call, movement: Omit<Movement, "source">): Step[] {
  requirePrivilege(call, "gifts");
  const allowance = giftAllowance(call, movement.amount);
  const refusal = (): Refusal => new Refusal("gift_limit", { headers: retryTomorrow(call) });
  return [
    ...(allowance ? withinAllowance(call, allowance, refusal) : []),
    ...move(call, { ...movement, source: SERVICE }),
  ];
}

/** Undefined where gifts have no cap. */
export function giftAllowance({ settings, caller }: Call, amount: number): Allowance | undefined {
  const cap = settings.DAILY_GIFT_PER_NETWORK;
  return cap === "off" ? undefined : { name: `gift:${caller.network}`, amount, cap };
}
