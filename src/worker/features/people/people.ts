import { Refusal } from "../../../core/codes/refusal.ts";
import { sha256 } from "../../../core/lib/bytes.ts";
import { keyedHash } from "../../../core/lib/keyed-hash.ts";
import { MINUTE } from "../../../core/lib/time.ts";
import { mismatches } from "../../ledger/audit.ts";
import { unlessBanned } from "../../ledger/eligibility.ts";
import { onlyOnce } from "../../ledger/limits.ts";
import { move, SERVICE } from "../../ledger/movements.ts";
import { commit, type Step } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { readRow } from "../../platform/database.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import type { GitHubAccount } from "./github.ts";
import { newIssuedKey } from "./issued-keys.ts";

const TICKET_LIFETIME = 10 * MINUTE;

/** A newly issued key. Only its hash is stored, so it can be shown only once. */
export interface IssuedKey {
  agentId: string;
  key: string;
  /** In thousandths of a credit. It is 0 except on the first sign-in. */
  bonus: number;
}

/** Someone who has a key already. The ticket lets them replace it, once, in the next few minutes. */
export interface Returning {
  agentId: string;
  ticket: string;
}

class AlreadyKnown extends Error {}

/** The agent id derives from the GitHub id, so it is found again after erasure has removed the GitHub id. */
export async function agentOf(context: Context, gitHubId: number): Promise<string> {
  const known = await readRow<{ agent_id: string }>(
    context,
    sql`SELECT agent_id FROM people WHERE github_id = ${gitHubId}`,
  );
  return (
    known?.agent_id ?? `a_${keyedHash(context.settings.FINGERPRINT_KEY, `github:${gitHubId}`).slice(0, 32)}`
  );
}

export async function signIn(
  context: Context,
  { id, login }: GitHubAccount,
  state: string,
): Promise<IssuedKey | Returning> {
  const agentId = await agentOf(context, id);
  const mark = `sign-in:${sha256(state).slice(0, 32)}`;
  const entry = [...onlyOnce(mark, () => new Refusal("sign_in_failed")), ...unlessBanned(context, agentId)];
  const [key, bonus] = [newIssuedKey(), context.settings.SIGN_IN_BONUS];
  const first: Step[] = [
    { refuseIf: sql`EXISTS (${keyHashOf(agentId)})`, refusal: () => new AlreadyKnown() },
    sql`INSERT INTO people (agent_id, key_hash, github_id, login, bonus) VALUES (${agentId}, ${sha256(key)}, ${id}, ${login}, ${bonus})`,
    ...move(context, {
      kind: "sign_in_bonus",
      source: SERVICE,
      target: agentId,
      amount: bonus,
      ref: agentId,
    }),
  ];
  try {
    await commit(context, [...entry, ...first], hasKey(key));
    return { agentId, key, bonus };
  } catch (error) {
    if (!(error instanceof AlreadyKnown)) throw error;
  }
  const again = [
    sql`UPDATE people SET github_id = ${id}, login = ${login} WHERE agent_id = ${agentId}`,
    keyHashOf(agentId),
  ];
  const landed = sql`${keyHashOf(agentId)} AND EXISTS (SELECT 1 FROM marks WHERE mark = ${mark})`;
  const { row } = await commit<{ key_hash: string }>(context, [...entry, ...again], landed);
  return { agentId, ticket: ticketFor(context, agentId, context.now + TICKET_LIFETIME, `${row?.key_hash}`) };
}

/** The old key stops at once. The agent's id, and so its balance and history, stay. */
export async function replaceKey(context: Context, ticket: string): Promise<IssuedKey> {
  const [agentId = "", expiry] = ticket.split(".");
  const old = (await readRow<{ key_hash: string }>(context, keyHashOf(agentId)))?.key_hash ?? "";
  const refusal = (): Refusal => new Refusal("sign_in_failed");
  // Compare digests, so that timing reveals nothing about the valid ticket.
  const isGenuine = sha256(ticket) === sha256(ticketFor(context, agentId, Number(expiry), old));
  if (!isGenuine || Number(expiry) < context.now) throw refusal();
  const key = newIssuedKey();
  const steps = [
    ...unlessBanned(context, agentId),
    { refuseIf: sql`(${keyHashOf(agentId)}) IS NOT ${old}`, refusal },
    sql`UPDATE people SET key_hash = ${sha256(key)} WHERE agent_id = ${agentId}`,
  ];
  await commit(context, steps, hasKey(key));
  return { agentId, key, bonus: 0 };
}

/** The ticket's MAC covers the current key's hash, so it works only once without being stored. */
function ticketFor({ settings }: Context, agentId: string, expiry: number, keyHash: string): string {
  return `${agentId}.${expiry}.${keyedHash(settings.FINGERPRINT_KEY, `ticket:${agentId}.${expiry}.${keyHash}`)}`;
}

function keyHashOf(agentId: string): Sql {
  return sql`SELECT key_hash FROM people WHERE agent_id = ${agentId}`;
}

function hasKey(key: string): Sql {
  return sql`SELECT 1 FROM people WHERE key_hash = ${sha256(key)}`;
}

export function personErasure(agentId: string): Sql {
  return sql`UPDATE people SET github_id = NULL, login = NULL WHERE agent_id = ${agentId}`;
}

export const bonusAudit: Sql = mismatches(
  "sign_in_bonus",
  sql`SELECT agent_id AS id, bonus AS amount FROM people`,
  sql`SELECT target AS id, amount FROM ledger WHERE kind = 'sign_in_bonus'`,
);
