import { Refusal } from "../../core/codes/refusal.ts";
import { logFault } from "../../core/lib/log.ts";
import type { Context } from "./context.ts";

/** The binding's period in wrangler.toml. */
const PERIOD_SECONDS = 60;

/** The limiter is approximate: it stops floods, and guards no credit. If it fails, calls are allowed. */
export async function limitRate({ bindings }: Context, network: string): Promise<void> {
  if (await isWithinLimit(bindings.LIMITER, network)) return;
  throw new Refusal("rate_limited", { headers: { "Retry-After": String(PERIOD_SECONDS) } });
}

async function isWithinLimit(limiter: Context["bindings"]["LIMITER"], key: string): Promise<boolean> {
  try {
    return (await limiter?.limit({ key }))?.success ?? true;
  } catch (error) {
    logFault("rate_limiter_failed", error);
    return true;
  }
}
