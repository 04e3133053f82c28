import { randomId } from "../../core/lib/bytes.ts";
import { commit, type Step } from "../platform/commit.ts";
import { sql } from "../platform/sql.ts";
import type { Call } from "./call.ts";
import { type ResultIds, receiptSteps } from "./receipts.ts";

/**
 * Commits an operator's change that moves no credit, at most once per idempotency key. The change may insert
 * no row, so a unique row in `marks` shows whether it committed.
 */
export async function commitOnce(call: Call, steps: readonly Step[], result: ResultIds): Promise<void> {
  const mark = randomId("change");
  const receipt = call.receipt ? receiptSteps(call, call.receipt, result) : [];
  const marked = sql`INSERT INTO marks (mark) VALUES (${mark})`;
  await commit(call, [...receipt, ...steps, marked], sql`SELECT 1 FROM marks WHERE mark = ${mark}`);
}
