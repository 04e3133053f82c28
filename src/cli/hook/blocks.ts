import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { isJsonObject } from "../../lib/json.ts";
import { stateFolder } from "../../standing/folders.ts";
import { readJson, writeText } from "../files.ts";

const FORMAT_VERSION = 1;
export const MOST_BLOCKS = 3;

export interface Stop {
  sessionId: string;
  /** The agent is stopping again after a block. */
  isContinuing: boolean;
}

/** Counts one more block running, and returns its number. Undefined means that it is time to let go. */
export function countBlock(stop: Stop): number | undefined {
  const blocks = blocksSoFar(stop) + 1;
  if (blocks > MOST_BLOCKS) return undefined;
  try {
    writeText(
      pathFor(stop),
      `${JSON.stringify({ v: FORMAT_VERSION, blocks, continuing: stop.isContinuing })}\n`,
    );
    return blocks;
  } catch {
    // With no way to count, one block a turn is all that is sure to end.
    return stop.isContinuing ? undefined : blocks;
  }
}

export function forgetBlocks(stop: Stop): void {
  try {
    rmSync(pathFor(stop), { force: true });
  } catch {
    // A count that can't be removed can't be raised either, and `countBlock` copes with that.
  }
}

/** State that is absent, broken or of another version counts as none, which errs towards blocking. */
function blocksSoFar(stop: Stop): number {
  try {
    const state = readJson(pathFor(stop));
    if (!isJsonObject(state) || state.v !== FORMAT_VERSION || typeof state.blocks !== "number") return 0;
    // The person cut a run of blocks short, and this is a new turn.
    return state.continuing && !stop.isContinuing ? 0 : Math.max(state.blocks, 0);
  } catch {
    return 0;
  }
}

function pathFor({ sessionId }: Stop): string {
  return join(
    stateFolder(),
    "stop",
    `${createHash("sha256").update(sessionId).digest("hex").slice(0, 32)}.json`,
  );
}
