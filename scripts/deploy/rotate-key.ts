import { readFile } from "node:fs/promises";
import * as z from "zod";
import {
  type CurvePoint,
  curvePointSchema,
  generateSigningJwk,
  importSigningKey,
  publicJwk,
} from "../../src/core/signing/keys.ts";
import { saveSecrets, secretsPath } from "../../src/node/serve/secrets.ts";
import { withDatabase } from "./database.ts";
import { readNotes } from "./notes.ts";
import { readOptions, readUrl, runScript, waitFor } from "./script.ts";
import { withPrivateFile, wrangler, wranglerList } from "./wrangler.ts";

const keySetSchema = z.object({ keys: z.array(curvePointSchema) });
const NEWEST_KID = "SELECT json_extract(payload, '$.kid') AS kid FROM records ORDER BY seq DESC LIMIT 1";

await runScript(async () => {
  const options = readOptions({
    url: { type: "string" },
    state: { type: "string" },
    "dry-run": { type: "boolean", default: false },
  });
  if (options.state !== undefined) return rotateLocal(secretsPath(options.state), options["dry-run"]);
  const url = options.url ?? (await readNotes()).url;
  if (!url)
    throw new Error("Name the deployment with --url URL, or a local service's folder with --state DIR.");
  await rotateDeployed(readUrl(url), options["dry-run"]);
});

/** A secret can't be read back, so the keys to retire are those that the deployment publishes. */
async function rotateDeployed(url: string, isDryRun: boolean): Promise<void> {
  const keys = await publishedKeys(url);
  if (!isDryRun) await refuseOtherService(url, keys);
  const secrets = await retire(keys);
  if (isDryRun) return;
  // One upload sets the new key and the retired ones, so old records never stop verifying.
  await withPrivateFile("secrets.json", JSON.stringify(secrets), (path) =>
    wrangler(["secret", "bulk", path]),
  );
  const { x, kid } = (await importSigningKey(secrets.SIGNING_JWK)).publicJwk;
  await waitFor(`${url} to publish the new key`, async () => {
    if ((await publishedKeys(url))[0]?.x !== x) throw new Error("it still shows the old one");
  });
  console.log(`${url} now signs with ${kid}.`);
}

/**
 * Checks that `url` is the Worker in wrangler.toml. Retiring another service's keys by mistake would discard
 * this Worker's own, and none of its records would verify again.
 */
async function refuseOtherService(url: string, keys: CurvePoint[]): Promise<void> {
  const [newest] = await withDatabase((database) =>
    wranglerList<{ results: { kid: string }[] }>([
      "d1",
      "execute",
      ...database,
      "--json",
      "--command",
      NEWEST_KID,
    ]),
  );
  const kid = newest?.results[0]?.kid;
  if (!kid) {
    if (url === URL.parse((await readNotes()).url ?? "")?.origin) return;
    throw new Error(
      `Nothing was done: the Worker has no record to show that ${url} is its address. Make one check there, and try again.`,
    );
  }
  if ((await Promise.all(keys.map(publicJwk))).some((key) => key.kid === kid)) return;
  throw new Error(
    `Nothing was done: ${url} lacks the key ${kid}, which signed the Worker's newest record. Give --url the address of the Worker that wrangler.toml names.`,
  );
}

async function rotateLocal(path: string, isDryRun: boolean): Promise<void> {
  const stored: { SIGNING_JWK: string; RETIRED_JWKS?: string } = JSON.parse(await readFile(path, "utf8"));
  const { keys } = keySetSchema.parse(JSON.parse(stored.RETIRED_JWKS ?? '{"keys": []}'));
  const secrets = await retire([curvePointSchema.parse(JSON.parse(stored.SIGNING_JWK)), ...keys]);
  if (isDryRun) return;
  await saveSecrets(path, { ...stored, ...secrets });
  console.log("Restart the service to sign with the new key.");
}

async function retire(keys: CurvePoint[]): Promise<Record<"SIGNING_JWK" | "RETIRED_JWKS", string>> {
  const RETIRED_JWKS = JSON.stringify({ keys });
  console.log(
    `Retiring these public keys. Keep this line: old records need them.\nRETIRED_JWKS=${RETIRED_JWKS}`,
  );
  return { SIGNING_JWK: await generateSigningJwk(), RETIRED_JWKS };
}

async function publishedKeys(url: string): Promise<CurvePoint[]> {
  const response = await fetch(new URL("/.well-known/jwks.json", url), {
    signal: AbortSignal.timeout(30_000),
  });
  const keys = keySetSchema.safeParse(await response.json().catch(() => undefined)).data?.keys;
  if (!keys?.length)
    throw new Error(`${url} publishes no keys (status ${response.status}), so none could be retired.`);
  return keys;
}
