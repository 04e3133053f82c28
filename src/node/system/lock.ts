import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { utimes } from "node:fs/promises";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../core/lib/time.ts";
import { fileFailure } from "./files.ts";
import { removeOlderThan } from "./folders.ts";
import { ifKilled } from "./watchdog.ts";

const POLL_MS = 100;
const HEARTBEAT = 2 * SECOND;
/** A lock with no heartbeat for this long is stale: its holder and watchdog both died, as in a power cut. */
const ABANDONED_AFTER = 60 * SECOND;

export interface Lock {
  /** Unique to this holder. */
  id: string;
  release(): void;
}

export interface LockOptions {
  signal?: AbortSignal;
  /** Called once, if another process holds the lock. */
  onWait?: () => void;
  /** The lock id of a holder that is waiting for this process. It is ignored, to avoid a deadlock. */
  sharedWith?: string;
}

/**
 * Waits for a cross-process lock. A process creates a file in `folder`, and holds the lock if it then finds
 * no other file there. Otherwise it removes its file and retries after a random delay.
 */
export async function acquireLock(
  folder: string,
  { signal, onWait, sharedWith }: LockOptions = {},
): Promise<Lock> {
  const path = join(folder, randomUUID());
  const dismissWatchdog = ifKilled('rm -f -- "$1"', path);
  try {
    for (let attempt = 0; !tryToHold(folder, path, sharedWith); attempt++) {
      if (attempt === 1) onWait?.();
      await sleep(POLL_MS * (0.5 + Math.random()));
      signal?.throwIfAborted();
    }
  } catch (error) {
    dismissWatchdog();
    throw signal?.aborted ? error : fileFailure("write", folder, error);
  }
  const heartbeat = setInterval(
    () => utimes(path, new Date(), new Date()).catch(() => undefined),
    HEARTBEAT,
  ).unref();
  return {
    id: basename(path),
    release(): void {
      clearInterval(heartbeat);
      rmSync(path, { force: true });
      dismissWatchdog();
    },
  };
}

function tryToHold(folder: string, path: string, sharedWith?: string): boolean {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  removeOlderThan(folder, ABANDONED_AFTER);
  writeFileSync(path, "");
  if (readdirSync(folder).every((name) => name === basename(path) || name === sharedWith)) return true;
  rmSync(path);
  return false;
}
