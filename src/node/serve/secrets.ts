import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bytesToHex } from "@noble/hashes/utils.js";
import { generateSigningJwk } from "../../core/signing/keys.ts";
import { Failure } from "../system/failure.ts";
import { fileFailure } from "../system/files.ts";

export type Secrets = Record<"SIGNING_JWK" | "FINGERPRINT_KEY" | "OPERATOR_KEY", string>;

export async function makeSecrets(): Promise<Secrets> {
  const randomKey = (): string => bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
  return { SIGNING_JWK: await generateSigningJwk(), FINGERPRINT_KEY: randomKey(), OPERATOR_KEY: randomKey() };
}

export function secretsPath(stateFolder: string): string {
  return join(stateFolder, "secrets.json");
}

/** Generates the secrets on the first start, unless `mustExist`: stored records need their old key. */
export async function loadSecrets(stateFolder: string, mustExist: boolean): Promise<Secrets> {
  const path = secretsPath(stateFolder);
  const saved = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return "";
    throw fileFailure("read", path, error);
  });
  if (saved === "" && !mustExist) return saveSecrets(path, await makeSecrets());
  try {
    return JSON.parse(saved);
  } catch {
    throw new Failure(
      `${path} ${saved === "" ? "is missing or empty" : "can't be read as JSON"}. Restore it: it holds the key that signed your records. If it is lost, start with --var RETIRED_JWKS=<the saved /.well-known/jwks.json>, and a new key is made.`,
    );
  }
}

/** Writes and then renames, so that a full disk or a crash never leaves half a file. */
export async function saveSecrets<Saved extends object>(path: string, secrets: Saved): Promise<Saved> {
  try {
    await writeFile(`${path}.new`, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600, flush: true });
    await rename(`${path}.new`, path);
    return secrets;
  } catch (error) {
    throw fileFailure("write", path, error);
  }
}
