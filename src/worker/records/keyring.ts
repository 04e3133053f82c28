import { Refusal } from "../../core/codes/refusal.ts";
import { logFault } from "../../core/lib/log.ts";
import type { SealedRecord } from "../../core/signing/format.ts";
import { importSigningKey, type PublicJwk, publicJwk, type SigningKey } from "../../core/signing/keys.ts";
import { seal } from "../../core/signing/sign.ts";
import type { Context } from "../platform/context.ts";

/** Caches the key, not its promise, which would hang if the request that began the import were cancelled. */
let imported: { jwk: string; key: SigningKey } | undefined;

async function signingKey({ settings }: Context): Promise<SigningKey> {
  const jwk = settings.SIGNING_JWK ?? "";
  if (imported?.jwk !== jwk) imported = { jwk, key: await importSigningKey(jwk) };
  return imported.key;
}

/** There is no fallback key: without a valid SIGNING_JWK, no record is issued. */
export async function signPayload(context: Context, payload: object): Promise<SealedRecord> {
  try {
    return await seal(payload, await signingKey(context));
  } catch (error) {
    logFault("signing_failed", error);
    throw new Refusal("record_not_issued");
  }
}

/** The current key, where there is a good one, and then the retired ones. */
export async function publicKeys(context: Context): Promise<PublicJwk[]> {
  const current = await signingKey(context).then(
    (key) => [key.publicJwk],
    () => [],
  );
  const keys = [...current, ...(await Promise.all(context.settings.RETIRED_JWKS.map(publicJwk)))];
  return [...new Map(keys.map((key) => [key.kid, key])).values()];
}
