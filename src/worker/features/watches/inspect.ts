import type { Criterion } from "../../../core/engine/criteria/read-criteria.ts";
import type { Finding } from "../../../core/engine/finding.ts";
import { LIMITS } from "../../../core/engine/limits.ts";
import type { Network } from "../../../core/engine/observe/network.ts";
import { type Result, run } from "../../../core/engine/run.ts";
import { cut, inEachLang } from "../../../core/lib/text.ts";
import { maskUrlsIn } from "../../../core/lib/urls.ts";
import { move, SERVICE } from "../../ledger/movements.ts";
import type { Step } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import type { Claimed } from "./claim.ts";
import { isAhead } from "./clock.ts";
import { addressOf, planStored } from "./criteria.ts";
import { type StoredOutcome, stateOf } from "./history.ts";
import { moveListing } from "./listing.ts";
import { runPrice } from "./price.ts";
import type { StoredResult, WatchRow } from "./store.ts";
import { PERIODS, type Pin } from "./terms.ts";

/** What one run found. */
export interface Inspection {
  watch: Claimed;
  results: Result[];
  pin?: Pin & StoredOutcome;
}

/** Fetches and judges the criteria and the pin, as one call of the engine. Writes nothing. */
export async function inspect(watch: Claimed, network: Network): Promise<Inspection> {
  const plan = planStored(watch.checks);
  if (watch.pin === null) return { watch, results: await run(plan, network) };
  const pin: Pin = JSON.parse(watch.pin);
  const unchanged: Criterion = { check: { type: "url_sha256", ...pin }, path: "pin" };
  // The pin goes first, so that slow criteria can't use up its time.
  const [pinned, ...results] = await run({ ...plan, criteria: [unchanged, ...plan.criteria] }, network);
  return { watch, results, pin: { ...pin, ...outcomeOf((pinned as Result).finding) } };
}

export function charge(context: Context, { id, owner }: Pick<WatchRow, "id" | "owner">): Step[] {
  const amount = runPrice(context.settings);
  return move(context, { kind: "watch", source: owner, target: SERVICE, amount, ref: id });
}

/** The charge, the watch's new state and the history's new line. */
export function recordSteps(context: Context, inspection: Inspection): Step[] {
  const { watch, results, pin } = inspection;
  // Clocks differ between machines, so don't date a run before the last, unless that date is far ahead.
  const before = watch.checked_at ?? 0;
  const at = isAhead(before, context.now) ? context.now : Math.max(context.now, before);
  const outcomes = results.map(({ finding }) => outcomeOf(finding));
  return [
    ...charge(context, watch),
    updateWatch(inspection, stateOf(outcomes) === "failed", at),
    sql`INSERT INTO watch_runs (id, watch_id, at, charged, listing, pin, outcomes)
      SELECT ${watch.claim}, id, ${at}, ${runPrice(context.settings)}, listing, ${pin ? publicPin(pin) : null},
        ${JSON.stringify(outcomes)}
      FROM watches WHERE id = ${watch.id}`,
  ];
}

/** Read from the row, since `every` may have been changed during the run. */
const PERIOD = sql`(${JSON.stringify(PERIODS)} ->> ('$."' || every || '"'))`;

/** The newest run wins: a slow run doesn't overwrite the results of one that started later. */
function updateWatch({ watch, results, pin }: Inspection, hasFailed: boolean, at: number): Sql {
  const sighting = pin && { pin: watch.pin as string, outcome: pin.outcome };
  return sql`UPDATE watches SET claim = NULL, held_until = 0, checked_at = ${at}, due_at = ${at} + ${PERIOD},
      results = ${JSON.stringify(results.map(resultOf))},
      failed_since = ${hasFailed ? sql`min(coalesce(failed_since, ${at}), ${at})` : null}, ${moveListing(sighting, at)}
    WHERE id = ${watch.id} AND (checked_at IS ${watch.checked_at} OR checked_at <= ${at})`;
}

function outcomeOf(finding: Finding): StoredOutcome {
  return finding.outcome === "met" ? { outcome: "met" } : { outcome: finding.outcome, code: finding.code };
}

function resultOf({ finding, claim }: Result): StoredResult {
  const stored = { claim: inEachLang(claim) };
  if (finding.outcome === "met") return stored;
  const missing = inEachLang((lang) => cut(maskUrlsIn(finding.missing[lang]), LIMITS.shownCharacters));
  return { ...stored, failure: { code: finding.code, missing } };
}

function publicPin({ url, ...rest }: Pin & StoredOutcome): string {
  return JSON.stringify({ address: addressOf([url]), ...rest });
}
