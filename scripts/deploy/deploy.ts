import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parse } from "smol-toml";
import { makeSecrets, type Secrets } from "../../src/local/secrets.ts";
import { addNotes, NOTES_PATH } from "./notes.ts";
import { readOptions, readUrl, runScript } from "./script.ts";
import { smokeTest } from "./smoke-test.ts";
import { WranglerFailed, withPrivateFile, wrangler, wranglerList } from "./wrangler.ts";

interface Config {
  account_id?: string;
  vars?: { PUBLIC_ORIGIN?: string };
  d1_databases: [{ binding: string; database_name: string; database_id?: string; migrations_dir: string }];
}

await runScript(async () => {
  const options = readOptions({ "dry-run": { type: "boolean" }, url: { type: "string" } });
  const givenUrl = options.url === undefined ? undefined : readUrl(options.url);
  if (options["dry-run"]) return wrangler(["deploy", "--dry-run"]);
  const secrets = await absentSecrets();
  // Before the upload, so that a deployment never has a key that nobody knows.
  if (secrets.OPERATOR_KEY) await addNotes({ OPERATOR_KEY: secrets.OPERATOR_KEY });
  const deployedAt = await upload(secrets);
  // Read now, since a first deployment may have written the database's id into it.
  const config = parse(await readFile("wrangler.toml", "utf8")) as unknown as Config;
  await migrate(config);
  const url = givenUrl ?? config.vars?.PUBLIC_ORIGIN ?? deployedAt;
  if (!url)
    throw new Error("Deployed and migrated, but not tested: its URL is unknown. Run npm run smoke -- URL.");
  await addNotes({ url });
  await smokeTest(url);
  console.log(`nodcheck is deployed at ${url}`);
  if (secrets.OPERATOR_KEY) console.log(`Its OPERATOR_KEY is in ${NOTES_PATH}.`);
});

/** Only a plain "no such Worker" means that there are none: after any other failure, one might be replaced. */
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

/** Creates the database and the namespace if they are absent. Returns the Worker's URL, if wrangler gives one. */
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

/** Remote migrations need the database's id in a configuration, and wrangler records it only on a terminal. */
async function migrate({ account_id, d1_databases: [database] }: Config): Promise<void> {
  const name = database.database_name;
  const listed = await wranglerList<{ name: string; uuid: string }>(["d1", "list", "--json"]);
  const database_id = database.database_id ?? listed.find((candidate) => candidate.name === name)?.uuid;
  if (!database_id)
    throw new Error(`The deployment made no database named ${name}. Put its database_id in wrangler.toml.`);
  const config = {
    account_id,
    d1_databases: [{ ...database, database_id, migrations_dir: resolve(database.migrations_dir) }],
  };
  await withPrivateFile("wrangler.json", JSON.stringify(config), (path) =>
    wrangler(["d1", "migrations", "apply", name, "--remote", "--config", path]),
  );
}
