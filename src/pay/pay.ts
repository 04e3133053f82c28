import * as z from "zod";
import type { Call } from "../ledger/call.ts";
import type { Step } from "../platform/commit.ts";

export const payField = z.never();

/** The steps that earn the credit. Throws `pay_rejected` for what can be seen without a write. */
export async function paymentSteps(_call: Call, _pay: z.output<typeof payField>): Promise<Step[]> {
  return [];
}
