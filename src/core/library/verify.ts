import * as z from "zod";
import { SIG_ALG } from "../signing/format.ts";
import { curvePointSchema } from "../signing/keys.ts";
import { payloadSchema } from "../signing/payload.ts";
import { verifyRecord } from "../signing/verify.ts";
import type { VerifyResult } from "./api.d.ts";

/** Loose, since every field of the payload is signed, including those of a later version. */
const recordSchema = z.object({
  id: z.string(),
  payload: z.looseObject({ verdict: payloadSchema.shape.verdict }),
  sig: z.string(),
  sig_alg: z.literal(SIG_ALG),
});
const keySchema = curvePointSchema.extend({ kid: z.string() });

export async function verify(record: unknown, jwks: { keys: readonly unknown[] }): Promise<VerifyResult> {
  if (!Array.isArray(jwks?.keys))
    throw new TypeError("jwks must be { keys: [...] }, as /.well-known/jwks.json gives.");
  const { data } = recordSchema.safeParse(record);
  if (!data) return { valid: false, verdict: null, reason: "malformed" };
  const keys = jwks.keys.flatMap((key) => keySchema.safeParse(key).data ?? []);
  const verification = await verifyRecord(record as typeof data, keys);
  if (!verification.valid) return { ...verification, verdict: null };
  const { verdict, needs_person } = data.payload;
  return { valid: true, verdict, ...(needs_person === true && { needs_person }) };
}
