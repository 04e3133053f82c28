import { bytesToHex } from "@noble/hashes/utils.js";
import { Refusal } from "../../../core/codes/refusal.ts";
import { sha256 } from "../../../core/lib/bytes.ts";
import type { Caller } from "../../agents/identity.ts";
import type { Context } from "../../platform/context.ts";
import { readRow } from "../../platform/database.ts";
import { sql } from "../../platform/sql.ts";

/** A key from sign-in. It can be replaced, so its agent is looked up; any other key just hashes to its id. */
const ISSUED_KEY = /^nodcheck_[\da-f]{64}$/;

export function newIssuedKey(): string {
  return `nodcheck_${bytesToHex(crypto.getRandomValues(new Uint8Array(32)))}`;
}

export function isIssuedKey(key: string | undefined): key is string {
  return ISSUED_KEY.test(key ?? "");
}

/** The caller, as the agent that its key was issued for. */
export async function asSignedIn(context: Context, caller: Caller, key: string): Promise<Caller> {
  const person = await readRow<{ agent_id: string }>(
    context,
    sql`SELECT agent_id FROM people WHERE key_hash = ${sha256(key)}`,
  );
  if (!person) throw new Refusal("key_replaced", { headers: { "WWW-Authenticate": "Bearer" } });
  return { ...caller, id: person.agent_id, isSignedIn: true };
}
