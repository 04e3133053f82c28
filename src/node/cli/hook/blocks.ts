import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { isJsonObject, type JsonObject } from "../../../core/lib/json.ts";
import { readJson, writeText } from "../../system/files.ts";
import { stateFolder } from "../../system/folders.ts";

const FORMAT_VERSION = 1;
export const MOST_BLOCKS = 3;

export interface Stop {
  sessionId: string;
  /** The agent is stopping again after a block. */
  isContinuing: boolean;
}

/**
 * Counts one more consecutive block and returns its number, or undefined if the agent must now be let stop.
 */
export function countBlock(stop: Stop, isFail: boolean): number | undefined {
  const blocks = blocksSoFar(stop) + 1;
  if (blocks > MOST_BLOCKS) return undefined;
  const failed = isFail || hasFailedInTurn(stop);
  try {
    const state = { v: FORMAT_VERSION, blocks, continuing: stop.isContinuing, failed };
    writeText(pathFor(stop), `${JSON.stringify(state)}\n`);
    return blocks;
  } catch {
    // Without a stored count, block only once a turn, so that the agent can't loop forever.
    return stop.isContinuing ? undefined : blocks;
  }
}

export function forgetBlocks(stop: Pick<Stop, "sessionId">): void {
  try {
    rmSync(pathFor(stop), { force: true });
  } catch {
    // A count that can't be removed can't be raised either, and `countBlock` copes with that.
  }
}

/**
 * Whether an earlier block in this turn was for a failed check, not a missing verdict. Lost state counts as
 * failed.
 */
export function hasFailedInTurn(stop: Stop): boolean {
  return stop.isContinuing && readState(stop).failed !== false;
}

function blocksSoFar(stop: Stop): number {
  const { blocks, continuing } = readState(stop);
  // The user interrupted a series of blocks, and this is a new turn.
  if (continuing && !stop.isContinuing) return 0;
  return typeof blocks === "number" ? Math.max(blocks, 0) : 0;
}

/** State that is absent, broken or of another version counts as none, which errs towards blocking. */
function readState(stop: Stop): JsonObject {
  try {
    const state = readJson(pathFor(stop));
    return isJsonObject(state) && state.v === FORMAT_VERSION ? state : {};
  } catch {
    return {};
  }
}

function pathFor({ sessionId }: Pick<Stop, "sessionId">): string {
  return join(
    stateFolder(),
    "stop",
    `${createHash("sha256").update(sessionId).digest("hex").slice(0, 32)}.json`,
  );
}
