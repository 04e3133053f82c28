import type { Call } from "../ledger/call.ts";
import type { Step } from "../platform/commit.ts";

export async function watchErasure(_call: Call): Promise<Step[]> {
  return [];
}
