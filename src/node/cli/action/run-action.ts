import { sha256 } from "../../../core/lib/bytes.ts";
import { openRepository, type Repository } from "../../repository/git/repository.ts";
import { asFailure, explain, Failure } from "../../system/failure.ts";
import { noPaint, printable } from "../../system/terminal.ts";
import { type JobRequest, langOf } from "../check/job.ts";
import { markdownOf, markdownOfFailure } from "../check/markdown.ts";
import { exitStatusOf } from "../check/outcome.ts";
import { runCheck } from "../check/run-check.ts";
import { showOutcome } from "../check/show.ts";
import { takeCiTokens } from "../provenance/ci-token.ts";
import { readGitHubEvent } from "../provenance/github-event.ts";
import { annotationsOf } from "./annotations.ts";
import { fetchBase } from "./base.ts";
import { type Inputs, takeInputs } from "./inputs.ts";
import { findApprover, type JobPullRequest, pullRequestOf, upsertComment } from "./pull-request.ts";
import { annotate, printInert, type StepFiles, takeStepFiles } from "./workflow-commands.ts";

const UNSIGNED =
  "This job has no identity token, so it was judged here and no record was signed. Give it `permissions: id-token: write`. A pull request from a fork never gets one.";

interface Ending {
  /** The step's exit status. */
  status: number;
  /** Markdown, for the job summary and the pull request's comment. */
  summary: string;
}

/** The GitHub Action's one step. Returns its exit status. */
export async function runAction(): Promise<number> {
  const step = takeStepFiles();
  const { status, summary } = await judgeAndComment(step).catch(withNoVerdict);
  step.addSummary(summary);
  return status;
}

async function judgeAndComment(step: StepFiles): Promise<Ending> {
  const inputs = takeInputs();
  const pull = pullRequestOf(readGitHubEvent(), inputs.token);
  const ending = await judge(inputs, pull, step).catch(withNoVerdict);
  if (inputs.comment && pull) {
    // Steps that judge different criteria each keep a comment of their own.
    const marker = `<!-- nodcheck ${sha256(`${inputs.workingDirectory} ${inputs.file}`).slice(0, 8)} -->`;
    await upsertComment(pull, marker, ending.summary).catch((error) => {
      const message = `No comment was written (${asFailure(error).message}). That takes \`pull-requests: write\`, which a fork's job lacks.`;
      annotate({ level: "notice", message });
    });
  }
  return ending;
}

async function judge(inputs: Inputs, pull: JobPullRequest | undefined, step: StepFiles): Promise<Ending> {
  process.chdir(inputs.workingDirectory ?? ".");
  const repository = await openCheckout();
  const request = requestFor(inputs, await fetchBase(repository, readGitHubEvent(), inputs.base));
  const observer = { onProgress: (line: string) => printInert(printable(line)) };
  const { job, outcome } = await runCheck(request, { predicate: inputs.predicate }, observer);

  printInert(showOutcome(outcome, langOf(job), noPaint));
  for (const annotation of annotationsOf(outcome, langOf(job), repository.root)) annotate(annotation);
  if (request.offline && (inputs.server ?? job.config.server))
    annotate({ level: "notice", message: UNSIGNED });
  step.setOutput("verdict", outcome.verdict);
  step.setOutput("needs-person", `${outcome.needs_person === true}`);
  step.setOutput("record-url", outcome.record?.url ?? "");

  const summary = markdownOf(outcome, langOf(job));
  if (!outcome.needs_person) return { status: exitStatusOf(outcome), summary };
  const { isApproved, message } = await approvalOf(pull);
  annotate({ level: isApproved ? "notice" : "error", title: "NEEDS A PERSON", message });
  return { status: isApproved ? 0 : exitStatusOf(outcome), summary: `${summary}\n**${message}**\n` };
}

async function openCheckout(): Promise<Repository> {
  const repository = await openRepository(process.cwd());
  if ("noBase" in repository) throw new Failure(`${repository.message} Run actions/checkout first.`);
  return repository;
}

function requestFor(inputs: Inputs, base: string): JobRequest {
  const ciTokens = takeCiTokens();
  return {
    source: inputs.file,
    base,
    server: inputs.server,
    offline: !ciTokens && !process.env.NODCHECK_KEY,
    ciTokens,
    // A repository has no way to buy credit, so it pays with proof of work.
    earn: true,
    describe: inputs.describe,
    private: inputs.private || undefined,
    localGitHubToken: inputs.token,
  };
}

async function approvalOf(
  pull: JobPullRequest | undefined,
): Promise<{ isApproved: boolean; message: string }> {
  if (!pull)
    return { isApproved: false, message: "Only a pull request can be approved, and this job is for none." };
  const commit = pull.head.slice(0, 7);
  try {
    const approver = await findApprover(pull);
    if (approver) return { isApproved: true, message: `\`${approver}\` approved commit ${commit}.` };
    const message = `This job fails until someone with write access, other than the author, approves commit ${commit}.`;
    return { isApproved: false, message };
  } catch (error) {
    const message = `The reviews can't be read (${asFailure(error).message}). That takes \`pull-requests: read\`.`;
    return { isApproved: false, message };
  }
}

function withNoVerdict(error: unknown): Ending {
  const failure = asFailure(error);
  annotate({ level: "error", title: "No verdict", message: explain(failure) });
  return { status: 2, summary: markdownOfFailure(failure) };
}
