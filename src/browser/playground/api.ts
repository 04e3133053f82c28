import type { Lint } from "../../core/engine/lint.ts";
import type { Report } from "../../core/engine/report.ts";
import { randomId, sha256 } from "../../core/lib/bytes.ts";
import { lang } from "../shared/dom.ts";
import { type Problem, request } from "../shared/request.ts";
import { type FormDraft, fieldsOf } from "./draft.ts";
import { recall, remember } from "./memory.ts";

export interface SignedReport extends Report {
  record: { id: string };
  billing: { balance: number };
}

export interface OutOfCredit extends Problem {
  agent_id: string;
  balance: number;
  price: number;
}

/** A request that may already have been charged. A retry sends it unchanged, to avoid a second charge. */
interface Attempt {
  digest: string;
  idempotencyKey: string;
  options: object;
}

const KEY_NAME = "nodcheck-key";
const agentKey = loadKey();

export async function lint(draft: FormDraft): Promise<Lint | Problem> {
  const fields = fieldsOf(draft);
  return typeof fields === "string" ? post("/v1/lint", fields, { lang }) : fields;
}

export async function check(draft: FormDraft, nonces?: string[]): Promise<SignedReport | Problem> {
  const fields = fieldsOf(draft);
  if (typeof fields !== "string") return fields;
  const digest = sha256(fields);
  const earlier = recall<Attempt>("attempt");
  const options = { lang, pay: nonces && { kind: "compute", data: { nonces } } };
  const attempt = earlier?.digest === digest ? earlier : { digest, idempotencyKey: randomId("run"), options };
  remember("attempt", attempt);
  const answer = await post<SignedReport>("/v1/check", fields, attempt.options, {
    "Idempotency-Key": attempt.idempotencyKey,
  });
  if (!("error" in answer && answer.isUnsettled)) remember("attempt", null);
  return answer;
}

function post<Answer>(
  path: string,
  fields: string,
  options: object,
  headers = {},
): Promise<Answer | Problem> {
  const body = `{${fields},${JSON.stringify(options).slice(1)}`;
  return request(path, { method: "POST", headers: { "X-Agent-Key": agentKey, ...headers }, body });
}

/** This browser's agent key. If storage is blocked, the key lasts only until the page is closed. */
function loadKey(): string {
  const fresh = randomId("playground");
  try {
    const key = localStorage.getItem(KEY_NAME) ?? fresh;
    localStorage.setItem(KEY_NAME, key);
    return key;
  } catch {
    return fresh;
  }
}
