import * as z from "zod";
import { report } from "../../../core/engine/report.ts";
import { toCredits } from "../../../core/lib/credits.ts";
import type { Call } from "../../ledger/call.ts";
import { ensurePossible, transact } from "../../ledger/transact.ts";
import { readRow } from "../../platform/database.ts";
import { networkOf } from "../../platform/network.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { claimWatch } from "./claim.ts";
import { findRun, historyLineSchema, type RunRow, showLine } from "./history.ts";
import { charge, inspect, recordSteps } from "./inspect.ts";
import { ownedBy, requireWatch, type ShownRow, selectShown } from "./store.ts";
import { showWatch, watchSchema } from "./view.ts";

export const runResultSchema = watchSchema.extend({
  run: historyLineSchema.describe("The line that this run added to the history."),
  charged: z.number(),
  next: z.array(z.string()).optional().describe("What to change. A replay leaves it out."),
});
type Ran = z.output<typeof runResultSchema>;

/**
 * Runs at once, taking over the claim of any run in flight, since the owner wants a fresh result. A cron run
 * that loses its claim is neither recorded nor charged.
 */
export async function runNow(call: Call, id: string): Promise<Ran> {
  await ensurePossible(call, {
    steps: [...ownedBy(call, id), ...charge(call, { id, owner: call.caller.id })],
  });
  const watch = requireWatch(await claimWatch(call, id, sql`true`));
  const inspection = await inspect(watch, networkOf(call));
  const ran = selectRan(id, watch.claim);
  const row = await transact<RanRow>(call, {
    steps: [...ownedBy(call, id), ...recordSteps(call, inspection), ran],
    result: { watch: id, run: watch.claim },
    landed: ran,
  });
  return { ...showRan(call, row as RanRow), next: report(inspection.results, call).next };
}

export async function replayRun(call: Call, id: string, run: string): Promise<Ran> {
  return showRan(call, requireWatch(await readRow<RanRow>(call, selectRan(id, run))));
}

/** `run` is a `RunRow`, as JSON. */
type RanRow = ShownRow & { run: string };

function selectRan(id: string, run: string): Sql {
  return sql`SELECT watch.*, json_object('id', run.id, 'at', at, 'charged', charged, 'listing', run.listing,
      'pin', run.pin, 'outcomes', outcomes) AS run
    FROM (${selectShown(sql`id = ${id}`)}) AS watch, (${findRun(run)}) AS run`;
}

function showRan(call: Call, row: RanRow): Ran {
  const run: RunRow = JSON.parse(row.run);
  return {
    ...showWatch(call, row),
    run: showLine(run, JSON.parse(row.targets)),
    charged: toCredits(run.charged),
  };
}
