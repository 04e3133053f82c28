import { stringifyJson } from "../../../core/lib/json.ts";
import type { CodeSource } from "../../../core/signing/source.ts";
import { asFailure, Failure } from "../../system/failure.ts";
import { ensureWritable, writeText } from "../../system/files.ts";
import { gatherAndJudge, type RunObserver } from "./gather-and-judge.ts";
import { type Job, type JobRequest, langOf } from "./job.ts";
import { junitOf, junitOfFailure } from "./junit.ts";
import { markdownOf, markdownOfFailure } from "./markdown.ts";
import type { CheckOutcome } from "./outcome.ts";
import { predicateOf, predicateOfFailure } from "./predicate.ts";
import { readJob } from "./read-job.ts";

/** Where to write the outcome, in each format that is wanted. */
export type ReportFiles = Partial<Record<"record" | "junit" | "markdown" | "predicate", string>>;

export interface Checked {
  job: Job;
  outcome: CheckOutcome;
}

/**
 * Runs a check and writes its reports. With no verdict it throws, and overwrites an earlier run's reports to say so.
 * An earlier record is kept, since it was paid for.
 */
export async function runCheck(
  request: JobRequest,
  files: ReportFiles,
  observer: RunObserver,
): Promise<Checked> {
  const { record, junit, markdown, predicate } = files;
  // Fail on an unwritable path now, before running the tests or spending a credit.
  for (const path of [record, junit, markdown, predicate]) if (path) ensureWritable(path);
  const { job, outcome, source } = await judge(request, files, observer).catch((error: unknown) => {
    if (junit) writeText(junit, junitOfFailure(asFailure(error)));
    if (markdown) writeText(markdown, markdownOfFailure(asFailure(error)));
    if (predicate) writeText(predicate, predicateOfFailure());
    throw error;
  });
  if (record) save(record, `${stringifyJson(outcome.record, 2)}\n`, outcome);
  if (junit) save(junit, junitOf(outcome, langOf(job)), outcome);
  if (markdown) save(markdown, markdownOf(outcome, langOf(job)), outcome);
  if (predicate) save(predicate, predicateOf(outcome, job, source), outcome);
  return { job, outcome };
}

async function judge(
  request: JobRequest,
  files: ReportFiles,
  observer: RunObserver,
): Promise<Checked & { source?: CodeSource }> {
  const job = await readJob(request);
  const isRehearsal = job.task !== undefined;
  if (isRehearsal && job.criteria.length > 0)
    throw new Failure("A task has its own criteria. Give no others.");
  if (isRehearsal && !job.server) throw new Failure("--task needs the task's server. Add --server URL.");
  if (isRehearsal && files.predicate) throw new Failure("A rehearsal has no predicate. Leave out --task.");
  if ((files.record !== undefined || request.ci) && (isRehearsal || !job.server)) {
    const option = request.ci ? "--ci" : "--record";
    throw new Failure(`Only a server signs a record. Use ${option} with --server URL, and without --task.`);
  }
  if (request.ci) job.ciTokens = (await import("../provenance/ci-token.ts")).requireCiTokens();
  const source = files.predicate
    ? await (await import("../provenance/code-source.ts")).codeSourceOf(job)
    : undefined;
  const outcome = await gatherAndJudge(job, observer);
  if (source)
    source.differing = await (await import("../provenance/differing.ts")).countDiffering(job, source.tree);
  return { job, source, outcome };
}

/** If the write fails, the error gives the record's URL, since the record has already been paid for. */
function save(path: string, content: string, { record }: CheckOutcome): void {
  try {
    writeText(path, content);
  } catch (error) {
    if (!record) throw error;
    throw new Failure(`${asFailure(error).message} The record was issued, and is at ${record.url}`);
  }
}
