import * as z from "zod";
import { DAY } from "../../core/lib/time.ts";
import { maskUrlsIn } from "../../core/lib/urls.ts";
import type { Context } from "../platform/context.ts";
import { readTogether } from "../platform/database.ts";
import { type Sql, sql } from "../platform/sql.ts";

const COMMONEST_SENTENCES = 10;

export const dayStatsSchema = z.object({
  day: z.string(),
  checks: z.int(),
  passed: z.int(),
  pass_rate: z.number().describe("From 0 to 1."),
  kinds: z.record(z.string(), z.int()).describe("Criteria, by kind."),
  failure_codes: z.record(z.string(), z.int()).describe("Criteria that were not met, by code."),
  unreadable: z
    .array(z.object({ sentence: z.string(), n: z.int() }))
    .describe("The commonest sentences that couldn't be read, less those of private checks."),
});
type DayStats = z.output<typeof dayStatsSchema>;

type Totals = Pick<DayStats, "day" | "checks" | "passed">;
interface Tally {
  day: string;
  name: string;
  n: number;
}

/** The days that had a check, newest first. Erased records are not counted. */
export async function readStats(context: Context, days: number): Promise<DayStats[]> {
  const since = (Math.floor(context.now / DAY) - days + 1) * DAY;
  const day = sql`date(at / 1000, 'unixepoch')`;
  const tally = (name: Sql): Sql => sql`SELECT ${day} AS day, ${name} AS name, count(*) AS n
    FROM records, json_each(records.items) WHERE at >= ${since} GROUP BY day, name HAVING name IS NOT NULL`;
  const sentences = tally(sql`iif(value ->> 'kind' = 'unverifiable', value ->> 'criterion', NULL)`);

  const [totals, kinds, codes, unreadable] = await readTogether<[Totals, Tally, Tally, Tally]>(context, [
    sql`SELECT ${day} AS day, count(*) AS checks, sum(verdict = 'pass') AS passed
      FROM records WHERE at >= ${since} GROUP BY day ORDER BY day DESC`,
    sql`${tally(sql`value ->> 'kind'`)} ORDER BY n DESC`,
    sql`${tally(sql`value ->> 'code'`)} ORDER BY n DESC`,
    sql`SELECT day, name, n FROM (
      SELECT *, row_number() OVER (PARTITION BY day ORDER BY n DESC, name) AS place FROM (${sentences})
    ) WHERE place <= ${COMMONEST_SENTENCES} ORDER BY place`,
  ]);
  return totals.map((total) => {
    const onDay = (rows: Tally[]): [string, number][] =>
      rows.filter((row) => row.day === total.day).map(({ name, n }) => [name, n]);
    return {
      ...total,
      pass_rate: total.passed / total.checks,
      kinds: Object.fromEntries(onDay(kinds)),
      failure_codes: Object.fromEntries(onDay(codes)),
      // Masked again, since an older version masked less when it stored them.
      unreadable: onDay(unreadable).map(([sentence, n]) => ({ sentence: maskUrlsIn(sentence), n })),
    };
  });
}
