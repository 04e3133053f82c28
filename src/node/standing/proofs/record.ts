import { randomId, sha256 } from "../../../core/lib/bytes.ts";
import type { ProofKind } from "../ledger/events.ts";
import { append, ledgerPath } from "../ledger/file.ts";
import { readHistory } from "../ledger/read.ts";
import type { ScoredEvent } from "../ledger/replay.ts";
import { currentActor } from "../levels.ts";
import type { StandingSettings } from "../settings.ts";

interface Result {
  kind: ProofKind;
  session?: string;
  call?: string;
  /** What a pass proved. Undefined for a mismatch. */
  proved: readonly string[] | undefined;
}

/** Appends a proof, then replays the ledger to score it, since other processes may have appended too. */
export async function recordProof(
  { proved, ...result }: Result,
  settings: StandingSettings,
): Promise<ScoredEvent> {
  const proof = { id: randomId("p"), ...result };
  if (proved) {
    const content = [...new Set(proved)].map((what) => sha256(`${result.kind} ${what}`));
    const { promote_after, max_auto_level } = settings;
    append(currentActor(), { type: "pass", ...proof, content, promote_after, max_auto_level });
  } else {
    append(currentActor(), { type: "mismatch", ...proof });
  }
  const { entries } = await readHistory();
  const entry = entries.findLast(({ event }) => "id" in event && event.id === proof.id);
  if (!entry) throw new Error(`The proof did not reach ${ledgerPath()}. Run it again.`);
  return entry;
}
