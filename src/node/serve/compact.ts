import { existsSync, renameSync, rmSync } from "node:fs";
import sqlite from "node-sqlite3-wasm";
import { databaseFiles } from "./database-files.ts";

/**
 * Rewrites each database used since its last compaction. SQLite keeps deleted rows in its free pages and
 * write-ahead log, and workerd allows neither VACUUM nor `secure_delete`. workerd must not be running.
 */
export function compactDatabase(stateFolder: string): void {
  for (const file of databaseFiles(stateFolder)) if (existsSync(`${file}-wal`)) compact(file);
}

function compact(file: string): void {
  const draft = `${file}.draft`;
  // Left by a compaction that was killed. This build of SQLite locks a file by making a folder beside it.
  for (const leftover of [draft, `${draft}-journal`, `${draft}.lock`, `${file}.lock`]) remove(leftover);
  const database = new sqlite.Database(file, { fileMustExist: true });
  try {
    // This build can read a write-ahead log only in exclusive mode. Closing checkpoints and deletes the log.
    database.exec("PRAGMA locking_mode = EXCLUSIVE");
    database.run("VACUUM INTO ?", draft);
  } catch (error) {
    remove(draft);
    throw error;
  } finally {
    database.close();
  }
  // In this order, so that the old log is never found beside the new file.
  for (const stale of [`${file}-wal`, `${file}-shm`]) remove(stale);
  renameSync(draft, file);
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
