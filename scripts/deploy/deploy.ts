import { readFile } from "node:fs/promises";
import { makeSecrets, type Secrets } from "../../src/node/serve/secrets.ts";
import { readConfig, withDatabase } from "./database.ts";
import { addNotes, NOTES_PATH } from "./notes.ts";
import { readOptions, readUrl, runScript } from "./script.ts";
import { smokeTest } from "./smoke/smoke-test.ts";
import { WranglerFailed, withPrivateFile, wrangler, wranglerList } from "./wrangler.ts";

await runScript(async () => {
  const options = readOptions({ "dry-run": { type: "boolean" }, url: { type: "string" } });
  const givenUrl = options.url === undefined ? undefined : readUrl(options.url);
  if (options["dry-run"]) return wrangler(["deploy", "--dry-run"]);
  const secrets = await absentSecrets();
  // Saved before the upload, so that a deployment never has an operator key that nobody knows.
  if (secrets.OPERATOR_KEY) await addNotes({ OPERATOR_KEY: secrets.OPERATOR_KEY });
  const deployedAt = await upload(secrets);
  await withDatabase((database) => wrangler(["d1", "migrations", "apply", ...database]));
  const url = givenUrl ?? (await readConfig()).vars?.PUBLIC_ORIGIN ?? deployedAt;
  if (!url)
    throw new Error("Deployed and migrated, but not tested: its URL is unknown. Run npm run smoke -- URL.");
  await addNotes({ url });
  await smokeTest(url);
  console.log(`nodcheck is deployed at ${url}`);
  if (secrets.OPERATOR_KEY) console.log(`Its OPERATOR_KEY is in ${NOTES_PATH}.`);
});

/**
 * New values for the secrets that the Worker lacks. Only "Worker not found" counts as having none: treating
 * any other failure that way could overwrite an existing secret.
 */
async function absentSecrets(): Promise<Partial<Secrets>> {
  const present = await wranglerList<{ name: string }>(["secret", "list", "--format", "json"]).catch(
    (error) => {
      if (error instanceof WranglerFailed && /Worker ".+" not found/.test(error.message)) return [];
      throw error;
    },
  );
  const fresh = Object.entries(await makeSecrets());
  return Object.fromEntries(fresh.filter(([name]) => !present.some((secret) => secret.name === name)));
}

/** Deploys, creating the D1 database and KV namespace if needed. Returns the URL, if wrangler gives one. */
function upload(secrets: Partial<Secrets>): Promise<string | undefined> {
  return withPrivateFile("secrets.json", JSON.stringify(secrets), (secretsFile) =>
    withPrivateFile("output.ndjson", "", async (outputFile) => {
      await wrangler(["deploy", "--secrets-file", secretsFile], { WRANGLER_OUTPUT_FILE_PATH: outputFile });
      const lines = (await readFile(outputFile, "utf8")).split("\n").filter(Boolean);
      const targets: string[] =
        lines.map((line) => JSON.parse(line)).find(({ type }) => type === "deploy")?.targets ?? [];
      return targets.find((target) => target.startsWith("https://"));
    }),
  );
}
