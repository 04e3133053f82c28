import type { Network } from "../../../core/engine/observe/network.ts";
import { logFault } from "../../../core/lib/log.ts";
import { commitRepeatable } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { readTogether } from "../../platform/database.ts";
import { networkOf } from "../../platform/network.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { claimWatch, isHeld } from "./claim.ts";
import { isAheadInSql } from "./clock.ts";
import { FetchBudget } from "./fetch-budget.ts";
import { inspect, recordSteps } from "./inspect.ts";
import { runPrice } from "./price.ts";
import { OWNER_BALANCE } from "./store.ts";

/** A run sends up to seven D1 statements, of the 1,000 that an invocation shares among the cron's jobs. */
const MOST_RUNS = 130;

const FETCHES = sql`fetches + (pin IS NOT NULL)`;
const LAST_TIME = sql`coalesce(checked_at, created_at)`;

interface Due {
  id: string;
  fetches: number;
}

/** The watch was ended, or another run took it over. */
class ClaimLost extends Error {}

/** Runs the watches that have been due for longest. Those that don't fit are first in the next minute. */
export async function runDueWatches(context: Context): Promise<void> {
  const budget = new FetchBudget();
  const waiting = (condition: Sql, order: Sql): Sql => sql`SELECT id, ${FETCHES} AS fetches FROM watches
    WHERE ${condition} AND ${isRunnable(context)} ORDER BY ${order} LIMIT ${MOST_RUNS}`;
  const queues = await readTogether<[Due, Due]>(context, [
    waiting(isDatedAhead(context), LAST_TIME),
    waiting(isDue(context), sql`due_at, seq`),
  ]);
  for (const due of queues.flat().slice(0, MOST_RUNS)) {
    const hasStarted = await budget.start(due.fetches, (countSubrequest) =>
      runWatch(context, due, countSubrequest).catch((error) => {
        if (!(error instanceof ClaimLost)) logFault("watch_run_failed", error);
      }),
    );
    if (!hasStarted) break;
  }
  await budget.finish();
}

function isDue({ now }: Context): Sql {
  return sql`due_at <= ${now}`;
}

/** The watch's last run is dated in the future by a wrong clock, so its `due_at` is ignored. */
function isDatedAhead({ now }: Context): Sql {
  return isAheadInSql(LAST_TIME, now);
}

/** Not running, and its owner can pay. So a paused watch holds up no other, and resumes by itself. */
function isRunnable({ now, settings }: Context): Sql {
  return sql`NOT (${isInFlight(now)}) AND ${OWNER_BALANCE} >= ${runPrice(settings)}`;
}

function isInFlight(now: number): Sql {
  return sql`held_until > ${now} AND NOT (${isAheadInSql(sql`held_until`, now)})`;
}

/** Whether the owner can pay for this run as well as for its runs that are already in flight. */
function isAffordable({ now, settings }: Context): Sql {
  const inFlight = sql`SELECT count(*) FROM watches AS other
    WHERE other.owner = watches.owner AND ${isInFlight(now)}`;
  return sql`${OWNER_BALANCE} >= ${runPrice(settings)} * (1 + (${inFlight}))`;
}

async function runWatch(context: Context, { id, fetches }: Due, countSubrequest: () => void): Promise<void> {
  const mayStart = sql`(${isDue(context)} OR ${isDatedAhead(context)}) AND ${isRunnable(context)}
    AND ${isAffordable(context)} AND ${FETCHES} <= ${fetches}`;
  const watch = await claimWatch(context, id, mayStart);
  if (!watch) return;
  const network = networkOf({ ...context, origin: context.origin || watch.origin });
  const inspection = await inspect(watch, counting(network, countSubrequest));
  // No retry: a failed write either committed, or the claim expires and the watch is run again.
  await commitRepeatable(context, [
    {
      refuseIf: sql`NOT EXISTS (SELECT 1 FROM watches WHERE ${isHeld(id, watch.claim)})`,
      refusal: () => new ClaimLost(),
    },
    ...recordSteps(context, inspection),
  ]);
}

function counting(network: Network, count: () => void): Network {
  return {
    ...network,
    fetch(url, init): Promise<Response> {
      count();
      return network.fetch(url, init);
    },
  };
}
