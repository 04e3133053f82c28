import { Refusal } from "../../core/codes/refusal.ts";
import { toCredits } from "../../core/lib/credits.ts";
import type { Step } from "../platform/commit.ts";
import type { Context } from "../platform/context.ts";
import { type Sql, sql } from "../platform/sql.ts";

/** The account that gives credit and receives charges. It alone has no balance row. */
export const SERVICE = "service";

export interface Movement {
  kind: string;
  source: string;
  target: string;
  /** In thousandths of a credit. */
  amount: number;
  /** What it was for: an id or a hash, never a user's text. */
  ref: string;
}

/**
 * The steps that write one ledger row and update both balances. Pass `price` if this movement is only part of
 * the call's cost, so that a 402 quotes the total.
 */
export function move(context: Context, movement: Movement, price: number = movement.amount): Step[] {
  const { kind, source, target, amount, ref } = movement;
  if (amount === 0) return [];
  const row = sql`INSERT INTO ledger (kind, source, target, amount, ref, at)
    VALUES (${kind}, ${source}, ${target}, ${amount}, ${ref}, ${context.now})`;
  const debit: Step = {
    statement: adjust(source, -amount),
    constraint: "solvent",
    refusal: () => new Refusal("payment_required", { fields: { price: toCredits(price) } }),
  };
  return [
    ...(source === SERVICE ? [] : [debit]),
    ...(target === SERVICE ? [] : [adjust(target, amount)]),
    row,
  ];
}

export function balanceOf(account: string): Sql {
  return sql`coalesce((SELECT balance FROM accounts WHERE id = ${account}), 0)`;
}

/** An upsert, because an UPDATE of an account that has no row yet would succeed and take nothing. */
function adjust(account: string, change: number): Sql {
  return sql`INSERT INTO accounts (id, balance) VALUES (${account}, ${balanceOf(account)} + ${change})
    ON CONFLICT DO UPDATE SET balance = excluded.balance`;
}
