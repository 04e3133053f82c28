import type { Description } from "../../../core/signing/description.ts";
import type { CodeSource } from "../../../core/signing/source.ts";
import { Failure } from "../../system/failure.ts";
import { type Job, judgesCode } from "../check/job.ts";
import { manualWords } from "../criteria/written.ts";
import { codeSourceOf } from "./code-source.ts";
import { describeJob } from "./describe.ts";
import { countDiffering } from "./differing.ts";

/** The fields of a request that say which code was judged and, with --describe, add the sender's words. */
export type ProvenanceFields = (job: Job) => Promise<{ source?: CodeSource; description?: Description }>;

/**
 * Identifies the code now, before a command can alter it. The returned function adds the criteria when they
 * are sent.
 */
export async function noteProvenance(job: Job): Promise<ProvenanceFields> {
  const code = judgesCode(job) ? await codeSourceOf(job) : undefined;
  if (job.ciTokens && code?.dirty) {
    throw new Failure(
      "A CI job can vouch only for its own commit, and the work tree differs from it. See `git status`, and have git ignore what earlier steps write.",
      { error: "ci_source_mismatch" },
    );
  }
  return async (sent) => ({
    source: code && {
      ...code,
      manual: sent.criteria.filter((it) => manualWords(it) !== undefined).length,
      differing: await countDiffering(sent, code.tree),
    },
    description: sent.describes && !sent.isPrivate ? await describeJob(sent) : undefined,
  });
}
