import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DAY } from "../../../core/lib/time.ts";
import { Failure } from "../../system/failure.ts";
import { removeOlderThan } from "../../system/folders.ts";
import { acquireLock, type LockOptions } from "../../system/lock.ts";
import { ifKilled } from "../../system/watchdog.ts";
import type { Repository } from "../git/repository.ts";

/** Snapshots' git objects are deleted after this long, unless they are written again. */
const OBJECT_LIFETIME = 30 * DAY;
/** Tests may leave folders that can't be written, and so can't be emptied. Neither program follows links. */
const REMOVE = 'rm -rf -- "$1" || { chmod -R u+rwx "$1"; rm -rf -- "$1"; }';

/** Holds the repository's run lock, and a temporary folder for its copies. */
export interface ScratchFolder {
  path: string;
  /** For the commands, so that a nodcheck which they start does not wait for this one. */
  variables: NodeJS.ProcessEnv;
  /** Removes a large folder inside it without waiting, since that can take longer than the tests did. */
  discard(folder: string): void;
  close(): void;
}

export async function openScratchFolder(
  repository: Repository,
  options: LockOptions,
): Promise<ScratchFolder> {
  const sharedWith = process.env.NODCHECK_LOCK;
  const lock = await acquireLock(join(repository.stateFolder, "lock"), { ...options, sharedWith });
  const prefix = `nodcheck-${createHash("sha256").update(repository.stateFolder).digest("hex").slice(0, 8)}-`;
  try {
    const parent = realpathSync(tmpdir());
    // No other run is going, so these are what a crash left, or are being removed already.
    const left = sharedWith ? [] : readdirSync(parent).filter((name) => name.startsWith(prefix));
    for (const name of left) removeInBackground(join(parent, name));
    removeOlderThan(repository.objectFolder, OBJECT_LIFETIME);
    const path = mkdtempSync(join(parent, prefix));
    // The pause lets the commands' own watchdogs stop them first.
    const dismissWatchdog = ifKilled(`sleep 1; ${REMOVE}`, path);
    let remove = removeFolder;
    const discard = (folder: string): void => {
      removeInBackground(folder);
      remove = removeInBackground;
    };
    const close = (): void => {
      remove(path);
      dismissWatchdog();
      lock.release();
    };
    return { path, variables: { NODCHECK_LOCK: lock.id }, discard, close };
  } catch (error) {
    lock.release();
    throw asScratchFailure(error);
  }
}

/** A fault of the file system, such as a full disk, in words that say what to do. Other errors stay as they are. */
export function asScratchFailure(error: unknown): unknown {
  const { syscall, code, message } = error as NodeJS.ErrnoException;
  if (!syscall || syscall.startsWith("spawn")) return error;
  const cause = code === "ENOSPC" || code === "EDQUOT" ? "the disk is full" : message;
  return new Failure(
    `Can't make a scratch copy in ${tmpdir()}: ${cause}. Make room, or set TMPDIR to another folder.`,
  );
}

/** The child is detached and has no stdio, so whoever reads our output doesn't wait for it. */
function removeInBackground(path: string): void {
  spawn("/bin/sh", ["-c", REMOVE, "sh", path], { cwd: "/", detached: true, stdio: "ignore" })
    .on("error", () => removeFolder(path))
    .unref();
}

export function removeFolder(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    spawnSync("/bin/sh", ["-c", REMOVE, "sh", path]);
  }
}
