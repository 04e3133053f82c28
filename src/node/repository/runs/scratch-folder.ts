import { spawn, spawnSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync } from "node:fs";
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

/** Ends a folder's name in place of random letters. */
const STEADY = "steady";

/** Holds the repository's run lock, and a temporary folder for its copies. */
export interface ScratchFolder {
  path: string;
  /** For the commands, so that a nodcheck which they start does not wait for this one. */
  variables: NodeJS.ProcessEnv;
  /** Makes an empty folder inside it. A steady one has the same path at each run, whenever that path is free. */
  newFolder(isSteady: boolean): string;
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
    // What a crash left may still be removed by its path, so that path is not free yet.
    const path = makeFolder(join(parent, prefix), !sharedWith && !left.includes(prefix + STEADY));
    const newFolder = (isSteady: boolean): string => makeFolder(join(path, "copy-"), isSteady);
    // The pause lets the commands' own watchdogs stop them first.
    const dismissWatchdog = ifKilled(`sleep 1; ${REMOVE}`, path);
    let remove = removeFolder;
    const discard = (folder: string): void => {
      removeInBackground(moveAside(folder));
      remove = (whole): void => removeInBackground(moveAside(whole));
    };
    const close = (): void => {
      remove(path);
      dismissWatchdog();
      lock.release();
    };
    return { path, variables: { NODCHECK_LOCK: lock.id }, newFolder, discard, close };
  } catch (error) {
    lock.release();
    throw asScratchFailure(error);
  }
}

/** Always a new folder, so never one that another user put there. */
function makeFolder(prefix: string, isSteady: boolean): string {
  if (!isSteady) return mkdtempSync(prefix);
  try {
    mkdirSync(prefix + STEADY, { mode: 0o700 });
    return prefix + STEADY;
  } catch {
    return mkdtempSync(prefix);
  }
}

/** Frees a folder's path for the next run, which may start before the folder is gone. Gives where it is now. */
function moveAside(folder: string): string {
  const aside = `${folder}-${randomUUID()}`;
  try {
    renameSync(folder, aside);
    return aside;
  } catch {
    return folder;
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
