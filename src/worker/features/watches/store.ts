import { Refusal } from "../../../core/codes/refusal.ts";
import { type Text, text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import type { Step } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { readRow } from "../../platform/database.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import type { Listing } from "./listing.ts";
import type { Every } from "./terms.ts";

/** The public part of a criterion. */
export interface Target {
  kind: string;
  address: string;
}

/** The latest run's result for a criterion, worded as a record would be. */
export interface StoredResult {
  claim: Text;
  /** Absent where it was met. */
  failure?: { code: string; missing: Text };
}

export interface WatchRow {
  seq: number;
  id: string;
  owner: string;
  name: string;
  origin: string;
  every: Every;
  created_at: number;
  due_at: number;
  fetches: number;
  checked_at: number | null;
  listing: Listing;
  grace_since: number | null;
  pin: string | null;
  targets: string;
  results: string;
  checks: string;
}

/** A watch as it is shown: without its checks, which may hold secrets. */
export type ShownRow = Omit<WatchRow, "checks" | "origin" | "fetches"> & { balance: number };

export const OWNER_BALANCE = sql`coalesce((SELECT balance FROM accounts WHERE accounts.id = watches.owner), 0)`;

export function selectShown(which: Sql): Sql {
  return sql`SELECT seq, id, owner, name, every, created_at, due_at, checked_at, listing, grace_since, pin,
    targets, results, ${OWNER_BALANCE} AS balance FROM watches WHERE ${which}`;
}

export async function readShown(context: Context, id: string): Promise<ShownRow> {
  return requireWatch(await readRow<ShownRow>(context, selectShown(sql`id = ${id}`)));
}

/** Refuses a watch that does not exist or is not the caller's. */
export function ownedBy({ caller }: Call, id: string): Step[] {
  return [
    {
      refuseIf: sql`NOT EXISTS (SELECT 1 FROM watches WHERE id = ${id})`,
      refusal: noSuchWatch,
    },
    {
      refuseIf: sql`(SELECT owner FROM watches WHERE id = ${id}) <> ${caller.id}`,
      refusal: () => new Refusal("not_watch_owner"),
    },
  ];
}

export async function readOwned(call: Call, id: string): Promise<WatchRow> {
  const watch = requireWatch(await readRow<WatchRow>(call, sql`SELECT * FROM watches WHERE id = ${id}`));
  if (watch.owner !== call.caller.id) throw new Refusal("not_watch_owner");
  return watch;
}

export function requireWatch<Row>(row: Row | undefined): Row {
  if (row === undefined) throw noSuchWatch();
  return row;
}

function noSuchWatch(): Refusal {
  return new Refusal("not_found", {
    message: text("There is no watch with this id, or it has ended.", "没有此 id 的监控，或它已结束。"),
    next: [text("GET /v1/watches lists your own.", "GET /v1/watches 列出了你自己的监控。")],
  });
}
