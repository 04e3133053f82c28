import { MINUTE } from "../../../core/lib/time.ts";
import { type Sql, sql } from "../../platform/sql.ts";

/** Machines' clocks differ by less than this. A time further ahead was written by a clock that was wrong. */
const MOST_SKEW = 10 * MINUTE;

export function isAhead(time: number, now: number): boolean {
  return time > now + MOST_SKEW;
}

/** `isAhead` as an SQL condition. */
export function isAheadInSql(time: Sql, now: number): Sql {
  return sql`${time} > ${now + MOST_SKEW}`;
}
