import type { D1PreparedStatement } from "@cloudflare/workers-types";
import { Refusal } from "../codes/refusal.ts";
import { logFault } from "../lib/log.ts";
import type { Context } from "./context.ts";
import type { Sql } from "./sql.ts";

export function prepare({ bindings }: Context, { text, values }: Sql): D1PreparedStatement {
  return bindings.DB.prepare(text).bind(...values);
}

export async function readRows<Row>(context: Context, query: Sql): Promise<Row[]> {
  const [rows] = await readTogether<[Row]>(context, [query]);
  return rows;
}

export async function readRow<Row>(context: Context, query: Sql): Promise<Row | undefined> {
  return (await readRows<Row>(context, query))[0];
}

/** Runs queries in one round trip, on one consistent state. */
export async function readTogether<Rows extends unknown[]>(
  context: Context,
  queries: { [At in keyof Rows]: Sql },
): Promise<{ [At in keyof Rows]: Rows[At][] }> {
  try {
    const results = await context.bindings.DB.batch(queries.map((query) => prepare(context, query)));
    return results.map((result) => result.results) as { [At in keyof Rows]: Rows[At][] };
  } catch (error) {
    logFault("read_failed", error);
    throw new Refusal("write_failed");
  }
}
