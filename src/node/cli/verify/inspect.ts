import { isJsonObject, type Json } from "../../../core/lib/json.ts";
import { MINUTE } from "../../../core/lib/time.ts";
import { SIG_ALG } from "../../../core/signing/format.ts";
import type { PublicJwk } from "../../../core/signing/keys.ts";
import { type Payload, payloadSchema } from "../../../core/signing/payload.ts";
import { verifyRecord } from "../../../core/signing/verify.ts";
import { Failure } from "../../system/failure.ts";
import { readDuration } from "../duration.ts";
import { type Assurance, fails, holds } from "./assurance.ts";
import { sameBase } from "./same-base.ts";
import { sameCommit } from "./same-commit.ts";
import { sameCriteria } from "./same-criteria.ts";
import { sameFile } from "./same-file.ts";
import { sameRepository, sameWorkflow, sentByCi } from "./same-sender.ts";
import { workflowEdits } from "./workflow-edits.ts";

const CLOCK_SKEW = 5 * MINUTE;

const INVALID = {
  id_mismatch: "The payload was changed after signing: it fits neither the id nor the signature.",
  unknown_key: "The signature is by a key that is not among those you trust. Check --jwks.",
  bad_signature: "The signature does not fit the payload.",
  other_record: "The record that came back is not the one that the URL names.",
  malformed: `It is not a whole record: that is UTF-8 JSON with an id, a payload, and a signature by ${SIG_ALG}.`,
};

interface Genuine {
  id: string;
  payload: Payload;
}

export interface RecordInspection {
  /** Absent unless the record is authentic, since nothing in a forged one should be shown. */
  genuine?: Genuine;
  assurances: Assurance[];
}

export interface Demands {
  /** The id in the URL that the record came from. */
  id?: string;
  criteria?: string;
  files: [key: string, path: string][];
  maxAge?: string;
  commit?: string;
  base?: string;
  repository?: string;
  ci?: boolean;
  workflow?: string;
}

export async function inspect(
  record: Json,
  keys: readonly PublicJwk[],
  demands: Demands,
): Promise<RecordInspection> {
  const genuine = await authenticate(record, keys, demands.id);
  if (typeof genuine === "string") return { assurances: [fails("signature", genuine, INVALID[genuine])] };
  const { payload } = genuine;
  const assurances = [holds("signature", `The signature and id are valid, by the key ${payload.kid}.`)];
  if (demands.criteria !== undefined) assurances.push(...(await sameCriteria(payload, demands.criteria)));
  for (const [key, path] of demands.files) assurances.push(await sameFile(payload, key, path));
  if (demands.maxAge !== undefined) assurances.push(recent(payload, demands.maxAge));
  if (demands.commit !== undefined) assurances.push(await sameCommit(payload, demands.commit));
  if (demands.base !== undefined) assurances.push(await sameBase(payload, demands.base, demands));
  if (demands.ci) assurances.push(sentByCi(payload));
  if (demands.repository !== undefined) assurances.push(sameRepository(payload, demands.repository));
  if (demands.workflow !== undefined) {
    assurances.push(sameWorkflow(payload, demands.workflow, await workflowEdits(payload, demands.workflow)));
  }
  return { genuine, assurances };
}

async function authenticate(
  record: Json,
  keys: readonly PublicJwk[],
  wantedId: string | undefined,
): Promise<Genuine | keyof typeof INVALID> {
  const { id, payload, sig, sig_alg = SIG_ALG } = isJsonObject(record) ? record : {};
  if (typeof id !== "string" || typeof sig !== "string" || !payload || sig_alg !== SIG_ALG)
    return "malformed";
  const verification = await verifyRecord({ id, payload, sig }, keys);
  if (!verification.valid) return verification.reason;
  if (wantedId !== undefined && wantedId !== id) return "other_record";
  const known = payloadSchema.safeParse(payload).data;
  if (known) return { id, payload: known };
  throw new Failure(
    "The signature is valid, but this nodcheck doesn't know the payload's format. Update it.",
  );
}

function recent({ issued_at }: Payload, maxAge: string): Assurance {
  const age = Date.now() - Date.parse(issued_at);
  if (age < -CLOCK_SKEW) return fails("age", "from_the_future", `It is dated ${issued_at}. Check the clock.`);
  return age <= readDuration("--max-age", maxAge)
    ? holds("age", `It was issued within ${maxAge}.`)
    : fails(
        "age",
        "too_old",
        `It is too old: issued at ${issued_at}, which is past the max-age of ${maxAge}.`,
      );
}
