import {
  closeSync,
  copyFileSync,
  fchmodSync,
  futimesSync,
  openSync,
  readFileSync,
  type Stats,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { MEBIBYTE } from "../../system/files.ts";

/** Copies a file to a path that doesn't exist yet, keeping its mode and timestamps. */
export function copyFile(from: string, to: string, { size, mode, atime, mtime }: Stats): void {
  if (size > MEBIBYTE) {
    copyFileSync(from, to);
    utimesSync(to, atime, mtime);
    return;
  }
  // `copyFileSync` truncates the new file, so ext4 writes it to the disk at once, and removing it is slow too.
  const file = openSync(to, "wx");
  try {
    writeFileSync(file, readFileSync(from));
    fchmodSync(file, mode);
    futimesSync(file, atime, mtime);
  } finally {
    closeSync(file);
  }
}
