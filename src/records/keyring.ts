import { Refusal } from "../codes/refusal.ts";
import { logFault } from "../lib/log.ts";
import { rememberLast } from "../lib/remember-last.ts";
import type { Context } from "../platform/context.ts";
import type { SealedRecord } from "../signing/format.ts";
import { importSigningKey, type PublicJwk, publicJwk } from "../signing/keys.ts";
import { seal } from "../signing/sign.ts";

const signingKey = rememberLast(importSigningKey);

/** There is no built-in key: without a good one, nothing is issued. */
export async function signPayload({ settings }: Context, payload: object): Promise<SealedRecord> {
  try {
    return await seal(payload, await signingKey(settings.SIGNING_JWK ?? ""));
  } catch (error) {
    logFault("signing_failed", error);
    throw new Refusal("record_not_issued");
  }
}

/** The current key, where there is a good one, and then the retired ones. */
export async function publicKeys({ settings }: Context): Promise<PublicJwk[]> {
  const current = await signingKey(settings.SIGNING_JWK ?? "").then(
    (key) => [key.publicJwk],
    () => [],
  );
  const keys = [...current, ...(await Promise.all(settings.RETIRED_JWKS.map(publicJwk)))];
  return [...new Map(keys.map((key) => [key.kid, key])).values()];
}
