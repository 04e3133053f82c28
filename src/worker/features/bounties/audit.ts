import { mismatches } from "../../ledger/audit.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { BOUNTY_FEE } from "./escrow.ts";

/** Queries that compare bounties and submissions with the ledger. */
export const bountyAudits: readonly Sql[] = [
  mismatches(
    "escrow",
    sql`SELECT id, reward AS amount FROM bounties WHERE status = 'open'`,
    sql`SELECT id, balance AS amount FROM accounts WHERE id GLOB 'b_*'`,
  ),
  mismatches(
    "escrow_funding",
    sql`SELECT id || ' from ' || owner AS id, reward AS amount FROM bounties`,
    sql`SELECT target || ' from ' || source AS id, amount FROM ledger WHERE kind = 'bounty_escrow'`,
  ),
  mismatches(
    "bounty_refund",
    sql`SELECT id || ' to ' || owner AS id, reward AS amount FROM bounties WHERE status IN ('expired', 'cancelled')`,
    sql`SELECT source || ' to ' || target AS id, amount FROM ledger WHERE kind = 'bounty_refund'`,
  ),
  mismatches(
    "bounty_reward",
    sql`SELECT id, reward AS amount FROM bounties WHERE status = 'completed'`,
    sql`SELECT source AS id, amount FROM ledger WHERE kind = 'bounty_reward'`,
  ),
  // An erased solver leaves its reward and its fees in the ledger.
  mismatches(
    "bounty_winner",
    sql`SELECT bounty_id || ' to ' || solver AS id, paid AS amount FROM submissions WHERE solver IS NOT NULL`,
    sql`SELECT source || ' to ' || target AS id, amount FROM ledger WHERE kind = 'bounty_reward'
      AND source IN (SELECT bounty_id FROM submissions WHERE paid > 0 AND solver IS NOT NULL)`,
  ),
  mismatches(
    "submission_fee",
    sql`SELECT id, ${BOUNTY_FEE} AS amount FROM submissions`,
    sql`SELECT ref AS id, amount FROM ledger WHERE kind = 'submission_fee' AND ref IN (SELECT id FROM submissions)`,
  ),
  mismatches(
    "requester_stats",
    sql`SELECT owner || ' ' || status AS id, 1 AS amount FROM bounties`,
    sql`SELECT owner || ' ' || key AS id, value AS amount FROM requesters, json_each(json_object(
      'open', posted - completed - expired - cancelled, 'completed', completed, 'expired', expired, 'cancelled', cancelled))`,
    1,
  ),
];
