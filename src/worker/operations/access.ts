import { Refusal } from "../../core/codes/refusal.ts";
import type { CiToken } from "../agents/ci/verify-token.ts";
import { isOperator } from "../agents/identity.ts";
import { networkFingerprint } from "../agents/network.ts";
import type { Call } from "../ledger/call.ts";
import type { Context } from "../platform/context.ts";
import { limitRate } from "../platform/rate-limit.ts";
import type { Settings } from "../platform/settings.ts";

/**
 * `public`: anyone, even if ALLOWED_AGENTS is set. `agent`: any allowed agent. `keyed`: an allowed agent
 * whose key can't be guessed. `operator`: the holder of OPERATOR_KEY.
 */
export type Access = "public" | "agent" | "keyed" | "operator";

/** Counts one call against the caller's network, and refuses it if that has made too many. */
export async function countCall(headers: Headers, context: Context): Promise<void> {
  const { RATE_LIMIT, FINGERPRINT_KEY } = context.settings;
  if (RATE_LIMIT) await limitRate(context, networkFingerprint(headers, FINGERPRINT_KEY));
}

/** A token that is sent is never ignored: it is verified, or the call is refused. */
export async function readCiToken(headers: Headers, context: Context): Promise<CiToken | undefined> {
  const token = headers.get("X-CI-Token");
  if (token === null) return undefined;
  const { verifyCiToken } = await import("../agents/ci/verify-token.ts");
  return verifyCiToken(token, {
    issuers: context.settings.CI_ISSUERS,
    audience: context.origin,
    now: context.now,
  });
}

export function authorise(access: Access, { caller, settings }: Call, headers: Headers): void {
  if (access === "operator") requireOperator(headers, settings);
  if (access === "operator" || access === "public") return;
  if (settings.ALLOWED_AGENTS && !settings.ALLOWED_AGENTS.includes(caller.id)) {
    throw new Refusal("not_allowed", { fields: { agent_id: caller.id } });
  }
  if (access === "keyed" && !caller.hasStrongKey) throw new Refusal("key_too_short");
}

export function requireOperator(headers: Headers, { OPERATOR_KEY }: Settings): void {
  if (isOperator(headers, OPERATOR_KEY)) return;
  throw new Refusal("unauthorized", { headers: { "WWW-Authenticate": "Bearer" } });
}
