import { randomUUID } from "node:crypto";
import { planFromTemplate } from "../../../core/engine/criteria/template.ts";
import { reportSchema } from "../../../core/engine/report-schema.ts";
import type { Plan } from "../../../core/engine/run.ts";
import { isJsonObject, type Json, type JsonObject, stringifyJson } from "../../../core/lib/json.ts";
import { criteriaDigest } from "../../../core/signing/format.ts";
import { signedRecordSchema } from "../../../core/signing/payload.ts";
import { Failure } from "../../system/failure.ts";
import { withProgress } from "../../system/terminal.ts";
import { callService } from "../service/call.ts";
import { findNonce } from "../service/earn.ts";
import { agentKey } from "../service/key.ts";
import type { Job } from "./job.ts";
import type { ToJudge, Verdict } from "./outcome.ts";

/** Has the server judge, sign and charge. */
export async function judgeRemotely(server: string, job: Job, toJudge: ToJudge): Promise<Verdict> {
  const request = { ...toJudge, lang: job.lang, private: job.isPrivate, pay: job.pay };
  const answer = await post(server, job, request).catch(async (error: unknown) => {
    if (!(error instanceof Failure) || error.body.error !== "payment_required") throw error;
    if (!job.earns)
      throw new Failure(`${error.message} \`nodcheck check --earn\` pays by computing.`, error.body);
    const nonce = await withProgress("Earning a credit", () => findNonce(`${error.body.agent_id}`));
    return post(server, job, { ...request, pay: { kind: "compute", data: { nonce } } });
  });
  if (!isVerdictOn(toJudge.criteria, answer)) {
    throw new Failure(`${server} did not answer with a signed verdict on these criteria. Check the URL.`);
  }
  const signed = answer as unknown as Verdict;
  if (!job.ciTokens || signed.record?.payload.ci) return signed;
  throw new Failure(
    `${server} ignored this job's identity token. Update it. The record is at ${signed.record?.url}`,
  );
}

async function post(server: string, { ciTokens }: Job, request: object): Promise<Json> {
  const { NODCHECK_KEY, NODCHECK_GITHUB_TOKEN } = process.env;
  return callService(`${server}/v1/check`, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "Idempotency-Key": randomUUID(),
      // A CI job with no NODCHECK_KEY sends no key: the server identifies it by its token's repository.
      ...((!ciTokens || NODCHECK_KEY?.trim()) && { "X-Agent-Key": agentKey() }),
      ...(ciTokens && { "X-CI-Token": await ciTokens(server) }),
      ...(NODCHECK_GITHUB_TOKEN && { "X-GitHub-Token": NODCHECK_GITHUB_TOKEN.trim() }),
    },
    body: stringifyJson(request),
  });
}

/** A 200 from a proxy or from some other service is not a pass. */
function isVerdictOn(criteria: Json[], answer: Json): boolean {
  const signed = reportSchema.extend({ record: signedRecordSchema }).safeParse(answer).data;
  if (!signed) return false;
  const { ok, verdict, items, record } = signed;
  return (
    record.payload.criteria_sha256 === criteriaDigest(criteria) &&
    record.payload.verdict === verdict &&
    items.length === criteria.length &&
    ok === (verdict === "pass") &&
    ok === items.every(({ met }) => met)
  );
}

/** A task's criteria, and how to fill them from evidence. Reading a task uses no slot. */
export async function fetchTask(server: string, id: string): Promise<(evidence: JsonObject) => Plan> {
  const task = await callService(`${server}/v1/tasks/${encodeURIComponent(id)}`);
  const criteria = isJsonObject(task) ? task.criteria : undefined;
  if (!Array.isArray(criteria)) throw new Failure(`${server} did not answer with a task. Check the URL.`);
  return (evidence) => planFromTemplate(criteria, evidence);
}
