import { createRemoteJWKSet, errors, type JWTVerifyGetKey } from "jose";
import * as z from "zod";
import { Refusal } from "../../../core/codes/refusal.ts";
import { logFault } from "../../../core/lib/log.ts";
import { SECOND } from "../../../core/lib/time.ts";

const TIMEOUT = 5 * SECOND;
const USER_AGENT = { "User-Agent": "nodcheck/1" };

/** Cached by issuer for the life of the isolate. Each set caches its keys for ten minutes. */
const keySets = new Map<string, JWTVerifyGetKey>();

/** Looks up a token's key. An unreachable issuer is `ci_issuer_unavailable`, not an invalid token. */
export function keysOf(issuer: string): JWTVerifyGetKey {
  return async (header, token) => {
    try {
      const keySet = keySets.get(issuer) ?? (await discover(issuer));
      keySets.set(issuer, keySet);
      return await keySet(header, token);
    } catch (error) {
      const isTokensFault =
        error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys;
      if (isTokensFault) throw error;
      // The keys may have moved, so the next call starts again from discovery.
      keySets.delete(issuer);
      logFault("ci_issuer_unavailable", error);
      throw new Refusal("ci_issuer_unavailable");
    }
  };
}

async function discover(issuer: string): Promise<JWTVerifyGetKey> {
  const response = await fetch(`${issuer}/.well-known/openid-configuration`, {
    headers: USER_AGENT,
    signal: AbortSignal.timeout(TIMEOUT),
  });
  const { jwks_uri } = z
    .object({ issuer: z.literal(issuer), jwks_uri: z.url() })
    .parse(await response.json());
  // With no cooldown, an unknown key id refetches the set, so a token with a just-rotated key is accepted.
  return createRemoteJWKSet(new URL(jwks_uri), {
    headers: USER_AGENT,
    timeoutDuration: TIMEOUT,
    cooldownDuration: 0,
  });
}
