import { Refusal } from "../../../core/codes/refusal.ts";
import { invalid, validate } from "../../../core/codes/validate.ts";
import { text } from "../../../core/lib/text.ts";
import { maskUrlsIn } from "../../../core/lib/urls.ts";
import { type CiJob, hashJob } from "../../../core/signing/ci.ts";
import { type Description, descriptionSchema, fitWords } from "../../../core/signing/description.ts";
import type { Payload } from "../../../core/signing/payload.ts";
import { type CodeSource, sourceSchema } from "../../../core/signing/source.ts";
import type { Call } from "../../ledger/call.ts";
import type { CheckRequest } from "./request.ts";

/** Which code a record is about, who sent it, and the sender's own words. */
export type Provenance = Pick<Payload, "source" | "ci" | "description">;

/** Strict, unlike the schema for reading records: an unknown field in a request is a mistake. */
export const sentSourceSchema = sourceSchema.strict();

/** Throws a `Refusal` if these parts of a request disagree with its token or its criteria. */
export function provenanceOf(call: Call, request: CheckRequest, criteria: number): Provenance {
  const source = request.source && validate(sentSourceSchema, request.source, placeOf("source"));
  const description =
    request.description && validate(descriptionSchema, request.description, placeOf("description"));
  const job = call.ciToken?.job;
  if (job && source) requireJobsCommit(source, job);
  if (description) requireOneForEach(description, criteria);
  if (request.private) return { source, ci: job && hashJob(job) };
  return { source, ci: job, description: description && fitWords(description, maskUrlsIn) };
}

function placeOf(path: string): { code: "invalid_request"; path: string } {
  return { code: "invalid_request", path };
}

function requireJobsCommit({ commit, dirty }: CodeSource, job: CiJob): void {
  if (commit === job.commit && !dirty) return;
  const message =
    commit === job.commit
      ? text(
          "The tree that was judged differs from the job's commit.",
          "被判定的目录树与该作业的提交不一致。",
        )
      : text(
          `source.commit is ${commit}, but the job's commit is ${job.commit}.`,
          `source.commit 是 ${commit}，而该作业的提交是 ${job.commit}。`,
        );
  throw new Refusal("ci_source_mismatch", { message, path: "source" });
}

function requireOneForEach({ criteria }: Description, count: number): void {
  if (criteria === undefined || criteria.length === count) return;
  throw invalid(
    placeOf("description.criteria"),
    text(`must have one entry for each of the ${count} criteria.`, `必须与 ${count} 条标准一一对应。`),
  );
}
