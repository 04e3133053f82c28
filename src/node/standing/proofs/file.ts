import { createReadStream } from "node:fs";
import { resolve, sep } from "node:path";
import { CREDENTIALS_PATH } from "../../hosts/adapters/claude.ts";
import { entryAt } from "../../system/files.ts";
import { configFolder, stateFolder } from "../../system/folders.ts";
import { expandHome, isWithin, realPath } from "../paths.ts";
import { type StandingSettings, settingsPath } from "../settings.ts";
import { collect, type Observation } from "./observation.ts";

/**
 * Off limits: a proof reveals whether a file contains some text, so repeated proofs could extract a secret.
 */
const CREDENTIAL_STORES: readonly RegExp[] = [
  /\/\.(?:ssh|aws|azure|gnupg|kube|docker|password-store|wrangler|terraform\.d)\//i,
  /\/(?:\.config\/(?:gcloud|gh|op|rclone)|\.local\/share\/keyrings|Library\/Keychains)\//i,
  /\/\.(?:netrc|npmrc|pypirc|pgpass|git-credentials|htpasswd|vault-token|envrc|dev\.vars)$/i,
  CREDENTIALS_PATH,
  /\/\.env(?:\.(?!example$|sample$|template$)[^/]+)?$/i,
  /\/(?:\.?credentials(?:\.json|\.toml)?|id_(?:rsa|dsa|ecdsa|ed25519))$/i,
  /\/(?:\.?secrets?\.(?:json|ya?ml|toml)|\.git\/config)$/i,
  /\.(?:pem|key|p12|pfx|jks|keystore|kdbx)$/i,
  /^(?:\/private)?\/(?:etc\/g?shadow|proc\/|run\/secrets\/)/,
];

export async function observeFile(target: string, settings: StandingSettings): Promise<Observation> {
  const path = realPath(expandHome(target), process.cwd());
  if (!settings.file_proof_roots.some((root) => isWithin(root, path))) {
    throw new Error(
      `${target} is outside file_proof_roots. A person can add its folder in ${settingsPath()}.`,
    );
  }
  if (isCredentialStore(path) || isCredentialStore(resolve(target))) {
    throw new Error(`${target} is in a credential store, which no proof may read. Prove another file.`);
  }
  if (!entryAt(path)?.isFile()) throw new Error(`There is no file at ${target}. Check the path.`);
  return { bytes: await collect(createReadStream(path), target) };
}

function isCredentialStore(path: string): boolean {
  return (
    CREDENTIAL_STORES.some((store) => store.test(path.replaceAll(sep, "/"))) ||
    [configFolder(), stateFolder()].some((folder) => isWithin(realPath(folder, ""), path))
  );
}
