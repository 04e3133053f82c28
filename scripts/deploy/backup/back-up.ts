import { createWriteStream } from "node:fs";
import { rename } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import sqlite from "node-sqlite3-wasm";
import { withPrivateFile, wrangler } from "../wrangler.ts";
import { loadExport, mendLineBreaks } from "./load-export.ts";
import { restoringStatements } from "./statements.ts";

/**
 * Writes SQL that restores the database named by the wrangler arguments in `database`. D1's export is
 * consistent, but D1 can't import it if a row is over 100 KB, so it is loaded into SQLite and rewritten.
 */
export function backUp(database: string[], file: string): Promise<void> {
  return withPrivateFile("export.sql", "", async (exported) => {
    await wrangler(["d1", "export", ...database, "--output", exported]);
    const copy = new sqlite.Database(`${exported}.sqlite`);
    try {
      await loadExport(copy, exported);
      await mendLineBreaks(copy, database);
      await pipeline(restoringStatements(copy), createWriteStream(`${file}.new`, { mode: 0o600 }));
      await rename(`${file}.new`, file);
    } finally {
      copy.close();
    }
  });
}
