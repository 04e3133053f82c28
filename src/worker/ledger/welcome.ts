import { type Sql, sql } from "../platform/sql.ts";
import type { Call } from "./call.ts";
import { lacksPrivilege } from "./eligibility.ts";
import { giftAllowance } from "./gifts.ts";
import { fitsAllowance, spendAllowance } from "./limits.ts";
import { SERVICE } from "./movements.ts";

export function welcomeFor(call: Call): number {
  return lacksPrivilege(call, "gifts") ? 0 : call.settings.FREE_CHECKS;
}

export function isWelcomed({ caller }: Call): Sql {
  return sql`EXISTS (SELECT 1 FROM accounts WHERE id = ${caller.id} AND welcomed)`;
}

export function hasRoomForWelcome(call: Call): Sql {
  const allowance = giftAllowance(call, call.settings.FREE_CHECKS);
  return allowance ? fitsAllowance(call, allowance) : sql`true`;
}

/** Pays a new agent's welcome credit. If the network's daily cap is reached, a later call pays it instead. */
export function welcomeSteps(call: Call): Sql[] {
  const { caller, now } = call;
  const amount = welcomeFor(call);
  if (amount === 0) return [];
  const allowance = giftAllowance(call, amount);
  // The first statement decides whether to pay. The others act only if the newest ledger row is that payment.
  const wasJustPaid = sql`NOT ${isWelcomed(call)} AND EXISTS (SELECT 1 FROM ledger
    WHERE seq = (SELECT max(seq) FROM ledger) AND kind = 'welcome' AND ref = ${caller.id})`;
  return [
    sql`INSERT INTO ledger (kind, source, target, amount, ref, at)
      SELECT 'welcome', ${SERVICE}, ${caller.id}, ${amount}, ${caller.id}, ${now}
      WHERE NOT ${isWelcomed(call)} AND ${hasRoomForWelcome(call)}`,
    ...(allowance ? [spendAllowance(call, allowance, wasJustPaid)] : []),
    sql`INSERT INTO accounts (id, balance, welcomed) SELECT ${caller.id}, ${amount}, 1 WHERE ${wasJustPaid}
      ON CONFLICT DO UPDATE SET balance = balance + excluded.balance, welcomed = 1`,
  ];
}
