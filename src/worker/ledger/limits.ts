import { DAY, SECOND, utcDay } from "../../core/lib/time.ts";
import type { Step } from "../platform/commit.ts";
import type { Context } from "../platform/context.ts";
import { type Sql, sql } from "../platform/sql.ts";

/** Allows something once ever, by storing `mark`. Marks survive erasure, so use only hashes and ids. */
export function onlyOnce(mark: string, refusal: () => Error): Step[] {
  return eachOnlyOnce([mark], refusal);
}

/** `onlyOnce` for several distinct marks in a single rule, since a batch can hold only so many rules. */
export function eachOnlyOnce(marks: readonly string[], refusal: () => Error): Step[] {
  const listed = sql`SELECT value FROM json_each(${JSON.stringify(marks)})`;
  return [
    { refuseIf: sql`EXISTS (SELECT 1 FROM marks WHERE mark IN (${listed}))`, refusal },
    sql`INSERT INTO marks (mark) ${listed}`,
  ];
}

/** Allows something `times` times ever, by storing numbered marks that start with `prefix`. */
export function atMost(times: number, prefix: string, refusal: () => Error): Step[] {
  const used = sql`(SELECT count(*) FROM marks WHERE mark > ${prefix} AND mark < ${`${prefix}~`})`;
  return [
    { refuseIf: sql`${used} >= ${times}`, refusal },
    sql`INSERT INTO marks (mark) VALUES (${prefix} || ${used})`,
  ];
}

export function isMarked(mark: string): Sql {
  return sql`EXISTS (SELECT 1 FROM marks WHERE mark = ${mark})`;
}

/** A request for `amount` of a named quota, which resets each UTC day. */
export interface Allowance {
  name: string;
  amount: number;
  cap: number;
}

export function withinAllowance(context: Context, allowance: Allowance, refusal: () => Error): Step[] {
  return [
    { refuseIf: sql`NOT ${fitsAllowance(context, allowance)}`, refusal },
    spendAllowance(context, allowance, sql`true`),
  ];
}

/** The header for a refusal that the next UTC day will lift. */
export function retryTomorrow({ now }: Context): Record<string, string> {
  return { "Retry-After": String(Math.ceil((DAY - (now % DAY)) / SECOND)) };
}

export function fitsAllowance({ now }: Context, { name, amount, cap }: Allowance): Sql {
  const used = sql`(SELECT used FROM allowances WHERE day = ${utcDay(now)} AND name = ${name})`;
  return sql`(coalesce(${used}, 0) + ${amount} <= ${cap})`;
}

/** Adds `amount` to today's usage if `condition` holds. It doesn't check the cap. */
export function spendAllowance({ now }: Context, { name, amount }: Allowance, condition: Sql): Sql {
  return sql`INSERT INTO allowances (day, name, used) SELECT ${utcDay(now)}, ${name}, ${amount} WHERE ${condition}
    ON CONFLICT DO UPDATE SET used = used + excluded.used`;
}

/** Yesterday's rows stay, for a call that began before midnight. */
export function dropOldAllowances({ now }: Context): Sql {
  return sql`DELETE FROM allowances WHERE day < ${utcDay(now - DAY)}`;
}
