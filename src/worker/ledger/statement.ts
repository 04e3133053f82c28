import * as z from "zod";
import { toCredits } from "../../core/lib/credits.ts";
import { isoInstant } from "../../core/lib/time.ts";
import { readRow } from "../platform/database.ts";
import { type Page, type PageRequest, readPage } from "../platform/paging.ts";
import { sql } from "../platform/sql.ts";
import type { Call } from "./call.ts";
import { balanceOf } from "./movements.ts";
import { hasRoomForWelcome, isWelcomed, welcomeFor } from "./welcome.ts";

export const ledgerRowSchema = z.object({
  kind: z.string(),
  amount: z.number().describe("In credits; negative for a charge."),
  ref: z.string(),
  at: z.string(),
});
type LedgerRow = z.output<typeof ledgerRowSchema>;

export interface Funds {
  /** What the caller can spend now, including welcome credit that its next write would pay. */
  balance: number;
  /** The welcome credit, or 0 once it has been paid. */
  welcomeDue: number;
}

export async function readFunds(call: Call): Promise<Funds> {
  const row = await readRow<{ balance: number; welcomed: number; room: number }>(
    call,
    sql`SELECT ${balanceOf(call.caller.id)} AS balance, ${isWelcomed(call)} AS welcomed, ${hasRoomForWelcome(call)} AS room`,
  );
  const welcomeDue = row?.welcomed ? 0 : welcomeFor(call);
  return { balance: (row?.balance ?? 0) + (row?.room ? welcomeDue : 0), welcomeDue };
}

export async function readLedger(call: Call, page: PageRequest): Promise<Page<LedgerRow>> {
  const { id } = call.caller;
  // The redundant `<> 'service'` lets SQLite use the partial indexes.
  const { rows, next_cursor } = await readPage<{
    seq: number;
    kind: string;
    amount: number;
    ref: string;
    at: number;
  }>(
    call,
    page,
    (below) => sql`
      SELECT seq, kind, amount, ref, at FROM ledger WHERE target = ${id} AND target <> 'service' AND seq < ${below}
      UNION ALL
      SELECT seq, kind, -amount, ref, at FROM ledger WHERE source = ${id} AND source <> 'service' AND seq < ${below}`,
  );
  return {
    rows: rows.map(({ kind, amount, ref, at }) => ({
      kind,
      amount: toCredits(amount),
      ref,
      at: isoInstant(at),
    })),
    next_cursor,
  };
}
