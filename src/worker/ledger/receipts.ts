import { Refusal } from "../../core/codes/refusal.ts";
import { sha256 } from "../../core/lib/bytes.ts";
import { keyedHash } from "../../core/lib/keyed-hash.ts";
import { DAY } from "../../core/lib/time.ts";
import type { Step } from "../platform/commit.ts";
import type { Context } from "../platform/context.ts";
import { readRow } from "../platform/database.ts";
import { type Sql, sql } from "../platform/sql.ts";

const LIFETIME = DAY;

/** All that is kept of an idempotency key and its request: two keyed hashes. */
export interface Receipt {
  key: string;
  request: string;
}

/** The ids of what a call created, from which its answer can be rebuilt on a replay. */
export type ResultIds = Readonly<Record<string, string>>;

export function receiptFor({ settings }: Context, agentId: string, key: string, request: string): Receipt {
  return {
    key: keyedHash(settings.FINGERPRINT_KEY, `receipt:${agentId}:${key}`),
    request: keyedHash(settings.FINGERPRINT_KEY, sha256(request)),
  };
}

/** Stores the receipt, or refuses a key already used. `runOrReplay` catches that, and replays the result. */
export function receiptSteps(context: Context, receipt: Receipt, result: ResultIds): Step[] {
  return [
    {
      refuseIf: sql`EXISTS (${liveReceipt(context, receipt)})`,
      refusal: () => new Refusal("idempotency_conflict"),
    },
    sql`INSERT OR REPLACE INTO receipts (key, request, result, at)
      VALUES (${receipt.key}, ${receipt.request}, ${JSON.stringify(result)}, ${context.now})`,
  ];
}

/** The result of the call that first used this key, if any did. */
export async function firstResult(context: Context, receipt: Receipt): Promise<ResultIds | undefined> {
  const row = await readRow<{ request: string; result: string }>(context, liveReceipt(context, receipt));
  if (row && row.request !== receipt.request) throw new Refusal("idempotency_conflict");
  return row && JSON.parse(row.result);
}

function liveReceipt({ now }: Context, { key }: Receipt): Sql {
  return sql`SELECT request, result FROM receipts WHERE key = ${key} AND at > ${now - LIFETIME}`;
}

export function dropOldReceipts({ now }: Context): Sql {
  return sql`DELETE FROM receipts WHERE key IN (SELECT key FROM receipts WHERE at <= ${now - LIFETIME} LIMIT 50000)`;
}
