import { Refusal } from "../../../core/codes/refusal.ts";
import type { Check } from "../../../core/engine/check.ts";
import { randomId } from "../../../core/lib/bytes.ts";
import { parseOwnJson } from "../../../core/lib/parse-json.ts";
import { text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import { transact } from "../../ledger/transact.ts";
import { screen } from "../../moderation/screen.ts";
import { commit, type Step } from "../../platform/commit.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { criteriaColumns, readChecks } from "./criteria.ts";
import { deleteWatches } from "./erasure.ts";
import { resetListing } from "./listing.ts";
import { publishedTexts } from "./published.ts";
import { ownedBy, readOwned, type ShownRow, selectShown } from "./store.ts";
import { type Edit, type Every, type NewWatch, PERIODS, type Pin, storedPin } from "./terms.ts";

const MOST_WATCHES = 20;

/** Fetches nothing: the watch is due at once, and the next cron runs it. */
export async function createWatch(call: Call, { name, criteria, every, pin }: NewWatch): Promise<ShownRow> {
  const { caller, now, origin } = call;
  const id = randomId("w");
  const sent = readChecks(criteria);
  const { checks, targets, fetches } = criteriaColumns(sent);
  await screen(call, [name, ...publishedTexts(sent, pin)]);
  const created = selectShown(sql`id = ${id}`);
  const steps: Step[] = [
    {
      refuseIf: sql`(SELECT count(*) FROM watches WHERE owner = ${caller.id}) >= ${MOST_WATCHES}`,
      refusal: () => new Refusal("too_many_watches"),
    },
    sql`INSERT INTO watches (id, owner, every, created_at, due_at, fetches, origin, name, pin, targets, checks)
      VALUES (${id}, ${caller.id}, ${every}, ${now}, ${now}, ${fetches}, ${origin},
        ${name.toWellFormed()}, ${pin ? storedPin(pin) : null}, ${targets}, ${checks})`,
    created,
  ];
  return (await transact<ShownRow>(call, { steps, result: { watch: id }, landed: created })) as ShownRow;
}

class CriteriaChanged extends Error {}

export async function editWatch(call: Call, id: string, { criteria, every, pin }: Edit): Promise<ShownRow> {
  if (criteria === undefined && !every && !pin) throw nothingToChange();
  const added = criteria === undefined ? undefined : readChecks(criteria);
  if (added || pin) await screen(call, publishedTexts(added ?? [], pin));
  const edit = randomId("e");
  const edited = selectShown(sql`id = ${id} AND edit = ${edit}`);
  // Retry if a concurrent edit added criteria. This ends, since a watch can hold only so many.
  for (;;) {
    const steps = [
      ...ownedBy(call, id),
      ...(added ? await addChecks(call, id, added) : []),
      ...(every ? [setPeriod(id, every)] : []),
      ...(pin ? [setPin(id, pin)] : []),
      sql`UPDATE watches SET edit = ${edit} WHERE id = ${id}`,
      edited,
    ];
    try {
      return (await transact<ShownRow>(call, { steps, result: { watch: id }, landed: edited })) as ShownRow;
    } catch (error) {
      if (!(error instanceof CriteriaChanged)) throw error;
    }
  }
}

export async function endWatch(call: Call, id: string): Promise<void> {
  const isGone = sql`SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM watches WHERE id = ${id})`;
  await commit(call, [...ownedBy(call, id), ...deleteWatches(sql`id = ${id}`)], isGone);
}

async function addChecks(call: Call, id: string, added: readonly Check[]): Promise<Step[]> {
  const before = parseOwnJson<Check[]>((await readOwned(call, id)).checks);
  const { checks, targets, fetches } = criteriaColumns([...before, ...added]);
  return [
    {
      refuseIf: sql`(SELECT json_array_length(targets) FROM watches WHERE id = ${id}) <> ${before.length}`,
      refusal: () => new CriteriaChanged(),
    },
    sql`UPDATE watches SET checks = ${checks}, targets = ${targets}, fetches = ${fetches} WHERE id = ${id}`,
  ];
}

function setPeriod(id: string, every: Every): Sql {
  return sql`UPDATE watches SET every = ${every}, due_at = coalesce(checked_at + ${PERIODS[every]}, due_at)
    WHERE id = ${id}`;
}

function setPin(id: string, pin: Pin): Sql {
  const stored = storedPin(pin);
  return sql`UPDATE watches SET pin = ${stored}, ${resetListing(sql`pin IS NOT ${stored}`)} WHERE id = ${id}`;
}

function nothingToChange(): Refusal {
  return new Refusal("invalid_request", {
    message: text("The body changes nothing.", "请求体没有任何修改。"),
    next: [text('Send "criteria", "every" or "pin".', '请提供 "criteria"、"every" 或 "pin"。')],
  });
}
