/**
 * The queries whose plan reads a whole table or index. One that must, as an audit does, says so with a
 * comment holding the words "whole table".
 */
export async function scanningQueries(database, queries) {
  const tables = await database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").raw();
  const scanning = [];
  for (const [text, values] of queries.filter(([query]) => !query.includes("whole table"))) {
    const plan = await database
      .prepare(`EXPLAIN QUERY PLAN ${text}`)
      .bind(...values)
      .all();
    const aliases = [...text.matchAll(/\b(?:FROM|JOIN)\s+(\w+)\s+(?:AS\s+)?(\w+)/gi)];
    const names = tables
      .flat()
      .flatMap((table) => [table, ...aliases.filter((m) => m[1] === table).map((m) => m[2])]);
    const scans = plan.results
      .map((row) => row.detail)
      .filter((detail) => names.includes(/^SCAN (\w+)/.exec(detail)?.[1]) || detail.includes("AUTOMATIC"));
    if (scans.length > 0) scanning.push({ text, scans });
  }
  return scanning;
}
