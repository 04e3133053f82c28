import { createHash } from "node:crypto";
import { asSeen } from "../../../core/engine/evidence/command.ts";
import { bareDigest, sha256Field } from "../../../core/engine/kinds/kind.ts";
import { enclosingSession } from "../../hosts/adapters/claude.ts";
import type { ScoredEvent } from "../ledger/replay.ts";
import { readSettings } from "../settings.ts";
import { hashOfCall } from "./call-hash.ts";
import { observeCommand } from "./command.ts";
import { observeFile } from "./file.ts";
import { observeUrl } from "./http.ts";
import type { Observation } from "./observation.ts";
import { recordProof } from "./record.ts";

const OBSERVERS = { file: observeFile, http: observeUrl, command: observeCommand };

/** Runs a proof and records it. One that is out of bounds or can't run throws, and nothing is recorded. */
export async function prove(
  kind: string,
  target: string,
  expected: string,
): Promise<{ entry: ScoredEvent; mismatch?: string }> {
  if (!isKind(kind)) throw new Error(`"${kind}" is not a kind of proof. Use file, http or command.`);
  if (!asSeen(expected).trim())
    throw new Error("EXPECT is blank. Give a sha256, or text that must be there.");
  const settings = readSettings(process.cwd());
  const observation = await OBSERVERS[kind](target, settings);
  const digest = createHash("sha256").update(observation.bytes).digest("hex");
  const mismatch = observation.failure ?? compare(observation, digest, expected);
  // Neither the target's spelling nor EXPECT is part of what was proved, so varying them earns nothing.
  const proved = mismatch
    ? undefined
    : [digest + (observation.alsoShown ?? ""), ...(observation.circumstances ?? [])];
  const call = hashOfCall([kind, target, expected]);
  const session = enclosingSession();
  return { entry: await recordProof({ kind, call, session, proved }, settings), mismatch };
}

function isKind(kind: string): kind is keyof typeof OBSERVERS {
  return Object.hasOwn(OBSERVERS, kind);
}

/** Describes the mismatch, or returns undefined if the content is as expected. */
function compare(
  { bytes, alsoShown = "" }: Observation,
  digest: string,
  expected: string,
): string | undefined {
  if (sha256Field.safeParse(expected).success) {
    return digest === bareDigest(expected) ? undefined : `the sha256 is ${digest}`;
  }
  const isThere = [bytes.toString(), alsoShown].some((shown) => asSeen(shown).includes(asSeen(expected)));
  return isThere ? undefined : "the text is not there";
}
