import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parse } from "smol-toml";
import { withPrivateFile, wranglerList } from "./wrangler.ts";

interface Config {
  account_id?: string;
  vars?: { PUBLIC_ORIGIN?: string };
  d1_databases: [{ binding: string; database_name: string; database_id?: string; migrations_dir: string }];
}

export async function readConfig(): Promise<Config> {
  return parse(await readFile("wrangler.toml", "utf8")) as unknown as Config;
}

/**
 * Calls `use` with the arguments that point `wrangler d1` at the deployed database. They name a temporary
 * configuration with the database's id, which wrangler itself saves only when run on a terminal.
 */
export async function withDatabase<Result>(use: (args: string[]) => Promise<Result>): Promise<Result> {
  const { account_id, d1_databases } = await readConfig();
  const [database] = d1_databases;
  const name = database.database_name;
  const listed = await wranglerList<{ name: string; uuid: string }>(["d1", "list", "--json"]);
  const database_id = database.database_id ?? listed.find((candidate) => candidate.name === name)?.uuid;
  if (!database_id)
    throw new Error(`The account has no database named ${name}. Put its database_id in wrangler.toml.`);
  const config = {
    account_id,
    d1_databases: [{ ...database, database_id, migrations_dir: resolve(database.migrations_dir) }],
  };
  return withPrivateFile("wrangler.json", JSON.stringify(config), (path) =>
    use([name, "--remote", "--config", path]),
  );
}
