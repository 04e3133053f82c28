import { createReadStream } from "node:fs";
import type { Database } from "node-sqlite3-wasm";
import { wranglerList } from "../wrangler.ts";
import { type Table, tablesOf } from "./schema.ts";

const PAGE_ROWS = 50;

/** Streams an export into SQLite, since it may be too large for one string. Each INSERT is one line. */
export async function loadExport(copy: Database, path: string): Promise<void> {
  let schema = "";
  let unfinished = "";
  copy.exec("BEGIN");
  for await (const chunk of createReadStream(path, "utf8")) {
    const lines = `${unfinished}${chunk}`.split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      // A NUL would end the statement, and can only be inside a string.
      schema += `${line.replaceAll("\0", "' || char(0) || '")}\n`;
      if (!line.startsWith("INSERT INTO ")) continue;
      copy.exec(schema);
      schema = "";
    }
  }
  copy.exec(`${schema}${unfinished}; COMMIT`);
}

/**
 * D1's export writes a line break as `\n` but doesn't escape a literal `\n`, so a value with both is
 * corrupted. This re-reads such values from the database, unless they have changed since the export.
 */
export async function mendLineBreaks(copy: Database, database: string[]): Promise<void> {
  for (const table of tablesOf(copy)) {
    for (const column of table.columns) {
      const hasBreak = `instr(${column}, char(10)) OR instr(${column}, char(13))`;
      if (!copy.get(`SELECT 1 FROM ${table.name} WHERE ${hasBreak}`)) continue;
      for await (const { key, value } of ambiguousValues(database, table, column)) {
        copy.run(
          `UPDATE ${table.name} SET ${column} = CAST(:value AS TEXT)
            WHERE (${table.primaryKey}) = (${table.primaryKey.map((_, at) => `:key ->> ${at}`)})
              AND ${withEscapedBreaks(column)} = ${withEscapedBreaks("CAST(:value AS TEXT)")}`,
          { ":key": key, ":value": Buffer.from(value) },
        );
      }
    }
  }
}

function withEscapedBreaks(text: string): string {
  return `replace(replace(${text}, char(10), '\\n'), char(13), '\\r')`;
}

async function* ambiguousValues(
  database: string[],
  { name, primaryKey }: Table,
  column: string,
): AsyncIterable<{ key: string; value: string }> {
  const hasBoth = (code: number, letter: string): string =>
    `(instr(${column}, char(${code})) AND instr(${column}, char(92) || '${letter}'))`;
  for (let after = ""; ; ) {
    const query = `SELECT json_array(${primaryKey}) AS key, ${column} AS value FROM ${name}
      WHERE (${hasBoth(10, "n")} OR ${hasBoth(13, "r")}) AND json_array(${primaryKey}) > '${after.replaceAll("'", "''")}'
      ORDER BY 1 LIMIT ${PAGE_ROWS}`;
    const args = ["d1", "execute", ...database, "--json", "--command", query];
    const [page] = await wranglerList<{ results: { key: string; value: string }[] }>(args);
    const rows = page?.results ?? [];
    yield* rows;
    if (rows.length < PAGE_ROWS) return;
    after = rows.at(-1)?.key ?? "";
  }
}
