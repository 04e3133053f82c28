import { createHash } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../../core/lib/time.ts";
import { displayPath } from "../../system/files.ts";
import { stateFolder } from "../../system/folders.ts";
import type { Lock } from "../../system/lock.ts";
import { warn } from "../../system/terminal.ts";

/** Locks the output files while `work` runs, so that concurrent checks never read each other's reports. */
export async function withOutputLocks<Result>(
  paths: readonly string[],
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const locks: Lock[] = [];
  try {
    // Locks are taken in sorted order, to avoid deadlock.
    for (const path of [...new Set(paths.map(withoutLinks))].sort()) {
      const folder = join(stateFolder(), "outputs", createHash("sha256").update(path).digest("hex"));
      const onWait = (): void => warn(`Waiting for another check that reads ${displayPath(path)}.`);
      locks.push(await (await import("../../system/lock.ts")).acquireLock(folder, { signal, onWait }));
    }
    return await work();
  } finally {
    for (const lock of locks) lock.release();
  }
}

/** Like `realpath`, but the file need not exist yet. */
function withoutLinks(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(withoutLinks(dirname(path)), basename(path));
}

/**
 * Notes how a file stands before the commands run, and returns a way to ask whether they wrote it.
 * Only its time can tell, since a new report may have the very bytes of the old one.
 */
export async function watchOutput(path: string): Promise<() => boolean> {
  const before = modifiedAt(path);
  if (before !== undefined) await waitForNextTick(before);
  const started = Date.now();
  return () => {
    const after = modifiedAt(path);
    // An old file that was moved or copied into place keeps its old time.
    return after !== undefined && after !== before && after >= started - tickOf(after);
  };
}

function modifiedAt(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs;
}

/**
 * The granularity of an mtime, in ms: up to two seconds if it has no fraction, and otherwise a kernel tick.
 */
function tickOf(time: number): number {
  return time % SECOND === 0 ? 2 * SECOND : 20;
}

/** Waits until the tick of this mtime is over, since a write within it would leave the mtime unchanged. */
async function waitForNextTick(time: number): Promise<void> {
  const left = time + tickOf(time) - Date.now();
  if (left > 0 && left <= tickOf(time)) await sleep(left + 20);
}
