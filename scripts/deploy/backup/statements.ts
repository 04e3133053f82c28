import type { Database } from "node-sqlite3-wasm";
import { type Table, tablesOf } from "./schema.ts";

/** D1 takes a statement of up to 100,000 bytes. */
const PIECE_DIGITS = 80_000;
/** A longer value is built up in the `restoring` table first, so that an INSERT stays under D1's limit. */
const LONGEST_INLINE_DIGITS = 4_000;

export function* restoringStatements(copy: Database): Iterable<string> {
  yield "CREATE TABLE restoring (n INTEGER PRIMARY KEY, value TEXT NOT NULL);\n";
  for (const table of tablesOf(copy)) {
    yield `${table.definition};\n`;
    yield* rowsOf(copy, table);
  }
  yield "DROP TABLE restoring;\n";
  for (const { sql } of copy.all("SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL"))
    yield `${sql};\n`;
}

/** Text is written in hex, where nothing that a user typed can be taken for SQL, or changed on the way. */
function* rowsOf(copy: Database, { name, columns }: Table): Iterable<string> {
  const cells = columns.map(
    (column) => `iif(typeof(${column}) = 'text', 'X' || hex(${column}), quote(${column})) AS ${column}`,
  );
  const select = copy.prepare(`SELECT ${cells} FROM ${name}`);
  try {
    for (const row of select.iterate()) {
      const values: string[] = [];
      for (const cell of Object.values(row) as string[]) {
        const digits = /^X(?!')/.test(cell) ? cell.slice(1) : undefined;
        if (digits === undefined) values.push(cell);
        else if (digits.length <= LONGEST_INLINE_DIGITS) values.push(asText(digits));
        else values.push(yield* stage(values.length, digits));
      }
      yield `INSERT INTO ${name} VALUES (${values.join(", ")});\n`;
    }
  } finally {
    select.finalize();
  }
}

/** Yields statements that build a long value piece by piece. Returns the SQL expression that reads it. */
function* stage(n: number, digits: string): Generator<string, string> {
  yield `INSERT OR REPLACE INTO restoring VALUES (${n}, '');\n`;
  for (let at = 0; at < digits.length; at += PIECE_DIGITS)
    yield `UPDATE restoring SET value = value || ${asText(digits.slice(at, at + PIECE_DIGITS))} WHERE n = ${n};\n`;
  return `(SELECT value FROM restoring WHERE n = ${n})`;
}

function asText(digits: string): string {
  return `CAST(X'${digits}' AS TEXT)`;
}
