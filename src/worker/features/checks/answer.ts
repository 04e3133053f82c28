import * as z from "zod";
import { type Report, reportItems } from "../../../core/engine/report.ts";
import { reportSchema } from "../../../core/engine/report-schema.ts";
import { toCredits } from "../../../core/lib/credits.ts";
import { text } from "../../../core/lib/text.ts";
import { signedRecordSchema } from "../../../core/signing/payload.ts";
import type { Call } from "../../ledger/call.ts";
import type { Settings } from "../../platform/settings.ts";
import { openRecord, type RecordRow, readRecord, recordUrl } from "../../records/store.ts";
import { restoreItems } from "../../records/stored-items.ts";

export const checkAnswerSchema = reportSchema.extend({
  record: signedRecordSchema.extend({ url: z.string(), verify_url: z.string() }),
  billing: z.object({
    agent_id: z.string(),
    balance: z.number(),
    charged: z.number(),
    prices_version: z.string(),
  }),
});
export type CheckAnswer = z.output<typeof checkAnswerSchema>;

/** Other prices are constants or derive from CHECK_PRICE. Bump `p1` when a constant price changes. */
export function pricesVersion({ CHECK_PRICE }: Settings): string {
  return `p1-${CHECK_PRICE}`;
}

export function checkAnswer(call: Call, report: Report, row: RecordRow): CheckAnswer {
  const url = recordUrl(call, row.id);
  const attach = text(`Attach record.url to the deliverable: ${url}`, `请在交付物中附上 record.url：${url}`);
  return {
    ...report,
    next: report.ok ? [attach[call.lang]] : report.next,
    record: { ...openRecord(row), url, verify_url: `${url}/verify` },
    billing: {
      agent_id: row.agent_id,
      balance: toCredits(row.balance_after),
      charged: toCredits(row.charged),
      prices_version: pricesVersion(call.settings),
    },
  };
}

/** Rebuilds an answer from its stored row. */
export async function replayCheck(call: Call, recordId: string): Promise<CheckAnswer> {
  const row = await readRecord(call, recordId);
  return checkAnswer(call, reportItems(restoreItems(row.items, call), call.lang), row);
}
