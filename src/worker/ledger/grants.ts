import { randomId } from "../../core/lib/bytes.ts";
import { commit } from "../platform/commit.ts";
import { readRow } from "../platform/database.ts";
import { type Sql, sql } from "../platform/sql.ts";
import type { Call } from "./call.ts";
import { move, SERVICE } from "./movements.ts";
import { receiptSteps } from "./receipts.ts";

export interface Grant {
  target: string;
  amount: number;
  ref: string;
}

/** Credit from the operator. It skips `transact` and `gift`: no daily cap applies, and no welcome is paid. */
export async function grant(call: Call, target: string, amount: number): Promise<Grant> {
  const ref = randomId("g");
  const steps = [
    ...(call.receipt ? receiptSteps(call, call.receipt, { target, ref }) : []),
    ...move(call, { kind: "grant", source: SERVICE, target, amount, ref }),
  ];
  await commit(call, steps, findGrant(target, ref));
  return { target, amount, ref };
}

export async function readGrant(call: Call, target: string, ref: string): Promise<Grant> {
  return (await readRow<Grant>(call, findGrant(target, ref))) as Grant;
}

function findGrant(target: string, ref: string): Sql {
  return sql`SELECT target, amount, ref FROM ledger
    WHERE target = ${target} AND target <> 'service' AND ref = ${ref} ORDER BY seq DESC LIMIT 1`;
}
