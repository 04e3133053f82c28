// Tells whether dist/ is up to date, so that one npm script doesn't rebuild it while another is using it.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMP = "dist/stamp";

/** @returns {string} */
export function sourceDigest() {
  const files = ["src", "scripts/build"]
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash("sha256");
  for (const file of ["package.json", "tsconfig.base.json", ...files.sort()])
    hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/** @returns {boolean} */
export function isBuilt() {
  return existsSync(STAMP) && readFileSync(STAMP, "utf8") === sourceDigest();
}

/** @param {string} digest */
export function markBuilt(digest) {
  writeFileSync(STAMP, digest);
}
