import * as z from "zod";
import type { Lang } from "../../../core/lib/text.ts";
import { isoInstant } from "../../../core/lib/time.ts";
import type { Call } from "../../ledger/call.ts";
import { type Page, type PageRequest, readPage } from "../../platform/paging.ts";
import { sql } from "../../platform/sql.ts";
import { isAhead } from "./clock.ts";
import { addressOf } from "./criteria.ts";
import { LISTINGS } from "./listing.ts";
import { runPrice } from "./price.ts";
import { type ShownRow, type StoredResult, selectShown, type Target } from "./store.ts";
import { EVERY, PERIODS, type Pin } from "./terms.ts";

type Summary = Exclude<Watch["state"], "paused">;

export const targetFields = {
  n: z.int().describe("Position, from 1."),
  kind: z.string(),
  address: z.string().describe("Its URLs, with query values masked, separated by spaces."),
};

const criterionSchema = z.object({
  ...targetFields,
  state: z.enum(["never checked", "passed", "failed"]),
  claim: z.string().optional().describe("The service's wording of the check that ran."),
  code: z.string().optional(),
  missing: z.string().optional().describe("Why it failed."),
});
type ShownCriterion = z.output<typeof criterionSchema>;

export const watchSchema = z.object({
  id: z.string(),
  name: z.string(),
  url: z.string(),
  badge_url: z.string(),
  every: z.enum(EVERY),
  state: z.enum(["never checked", "partially checked", "passed", "failed", "paused"]),
  paused: z.boolean().describe("The owner can't pay for a run."),
  stale: z.boolean().describe("Two periods have passed with no run, or the last is dated in the future."),
  listing: z.enum(LISTINGS),
  grace_since: z.string().nullable(),
  pin: z.object({ url: z.string().describe("With query values masked."), sha256: z.string() }).nullable(),
  criteria: z.array(criterionSchema),
  created_at: z.string(),
  checked_at: z.string().nullable(),
  due_at: z.string().describe("The cron runs it from then on."),
});
export type Watch = z.output<typeof watchSchema>;

/** `paused` and `stale` are computed on each read, so they are right even while the cron is not running. */
export function showWatch({ origin, now, settings, lang }: Call, row: ShownRow): Watch {
  const { id, name, every, listing, created_at, checked_at, grace_since } = row;
  const criteria = showCriteria(row, lang);
  const paused = row.balance < runPrice(settings);
  const lastTime = checked_at ?? created_at;
  const pin: Pin | null = row.pin && JSON.parse(row.pin);
  return {
    id,
    name,
    url: `${origin}/v1/watches/${id}`,
    badge_url: `${origin}/v1/watches/${id}/badge.svg`,
    every,
    state: paused ? "paused" : summarise(criteria),
    paused,
    stale: now - lastTime >= 2 * PERIODS[every] || isAhead(lastTime, now),
    listing,
    grace_since: grace_since === null ? null : isoInstant(grace_since),
    pin: pin && { url: addressOf([pin.url]), sha256: pin.sha256 },
    criteria,
    created_at: isoInstant(created_at),
    checked_at: checked_at === null ? null : isoInstant(checked_at),
    due_at: isoInstant(isAhead(lastTime, now) ? now : row.due_at),
  };
}

export async function listWatches(call: Call, page: PageRequest): Promise<Page<Watch>> {
  const { rows, next_cursor } = await readPage<ShownRow>(call, page, (below) =>
    selectShown(sql`owner = ${call.caller.id} AND seq < ${below}`),
  );
  return { rows: rows.map((row) => showWatch(call, row)), next_cursor };
}

function showCriteria(row: ShownRow, lang: Lang): ShownCriterion[] {
  const targets: Target[] = JSON.parse(row.targets);
  const results: StoredResult[] = JSON.parse(row.results);
  return targets.map((target, index) => {
    const shown = { n: index + 1, ...target };
    const result = results[index];
    if (!result) return { ...shown, state: "never checked" };
    const { claim, failure } = result;
    if (!failure) return { ...shown, state: "passed", claim: claim[lang] };
    return {
      ...shown,
      state: "failed",
      claim: claim[lang],
      code: failure.code,
      missing: failure.missing[lang],
    };
  });
}

export function summarise(criteria: readonly ShownCriterion[]): Summary {
  const states = new Set(criteria.map(({ state }) => state));
  if (states.has("failed")) return "failed";
  if (!states.has("passed")) return "never checked";
  return states.has("never checked") ? "partially checked" : "passed";
}
