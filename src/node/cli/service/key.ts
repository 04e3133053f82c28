import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asFailure, Failure } from "../../system/failure.ts";
import { readText } from "../../system/files.ts";
import { configFolder } from "../../system/folders.ts";

/** The key that owns this user's credit: NODCHECK_KEY, or one made on first use. */
export function agentKey(): string {
  const key = process.env.NODCHECK_KEY?.trim() || storedKey();
  if (/^[ -~]+$/.test(key)) return key;
  throw new Failure(`The key must be one line of ASCII. Check NODCHECK_KEY, or else ${keyPath()}.`);
}

function keyPath(): string {
  return join(configFolder(), "key");
}

function storedKey(): string {
  try {
    if (!existsSync(keyPath())) makeKey();
  } catch (error) {
    if (!existsSync(keyPath())) {
      throw new Failure(`Can't keep a key in ${keyPath()} (${asFailure(error).message}). Set NODCHECK_KEY.`);
    }
  }
  return readText(keyPath()).trim();
}

/** A hard link is atomic and fails if the file exists, so first runs that race all get the same key. */
function makeKey(): void {
  const draft = `${keyPath()}.${process.pid}`;
  mkdirSync(configFolder(), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600 });
  try {
    linkSync(draft, keyPath());
  } finally {
    rmSync(draft);
  }
}
