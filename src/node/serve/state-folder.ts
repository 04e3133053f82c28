import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { SECOND } from "../../core/lib/time.ts";
import { asFailure, Failure } from "../system/failure.ts";
import { acquireLock } from "../system/lock.ts";
import { warn } from "../system/terminal.ts";
import { compactDatabase } from "./compact.ts";

/** Long enough for a service that is shutting down to release the lock. */
const LOCK_TIMEOUT = 3 * SECOND;

export async function makeStateFolder(folder: string): Promise<void> {
  const isNew = await mkdir(folder, { recursive: true, mode: 0o700 });
  // The folder holds the signing key, and is often inside a repository.
  if (isNew) await writeFile(join(folder, ".gitignore"), "*\n");
}

/** Locks the folder during `work`. Compacts the database before and after, to purge erased text. */
export async function withStateFolder(folder: string, work: () => Promise<void>): Promise<void> {
  await makeStateFolder(folder);
  const signal = AbortSignal.timeout(LOCK_TIMEOUT);
  const lock = await acquireLock(join(folder, "lock"), { signal }).catch((error) => {
    if (!signal.aborted) throw error;
    throw new Failure(
      `Another nodcheck is serving ${folder}. Stop it, or choose another folder with --state.`,
    );
  });
  try {
    compact(folder);
    await work().finally(() => compact(folder));
  } finally {
    lock.release();
  }
}

function compact(folder: string): void {
  try {
    compactDatabase(folder);
  } catch (error) {
    warn(`Erased text may still be in ${folder}, which could not be rewritten: ${asFailure(error).message}`);
  }
}
