import * as z from "zod";
import { Refusal } from "../../core/codes/refusal.ts";
import { verifySealed } from "../../core/signing/verify.ts";
import { readRow } from "../platform/database.ts";
import { publicKeys, signPayload } from "../records/keyring.ts";
import { findIssued } from "../records/store.ts";
import { defineOperation, type Operation } from "./operation.ts";

export const healthOperation: Operation = defineOperation({
  name: "health",
  method: "GET",
  path: "/healthz",
  summary: "Answer 200 only if storage and signing work.",
  access: "public",
  input: z.strictObject({}),
  output: z.object({ ok: z.literal(true) }),
  errors: ["record_not_issued"],
  async run(_, call) {
    const probe = await signPayload(call, { health: true });
    // A JWK with mismatched public and private parts still signs, but its signatures don't verify.
    if (!(await verifySealed(probe, await publicKeys(call))).valid) throw new Refusal("record_not_issued");
    await readRow(call, findIssued(probe.id));
    return { ok: true as const };
  },
});
