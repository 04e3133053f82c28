import type { CommandResult } from "../evidence/command.ts";
import type { Evidence } from "../evidence/evidence.ts";
import type { Doubt, Entry } from "./entry.ts";
import { CHECKING_JOBS, EVERY_CHECK, type Job, jobsOfTerms } from "./jobs.ts";
import { jobOfResultKey, type KeyName } from "./key-names.ts";
import { isCheck, isUnknown, readLine } from "./shell/line.ts";
import type { ShellStep } from "./shell/steps.ts";

type Sorted = Pick<Entry, "jobs" | "doubts">;

interface Seen extends Pick<Entry, "labels" | "reports"> {
  /** The jobs whose report the output resembles, though it could not be parsed. */
  unread: readonly Job[];
}

const COUNTS_TESTS = /\d (?:tests?|specs?|examples?|pass|fail)|\btests?(?: run)?:/i;

/** Classifies a command's result: which jobs it is evidence for, and which it may show failing. */
export function classifyResult(
  result: CommandResult,
  name: KeyName,
  { labels, reports, unread }: Seen,
  evidence: Evidence,
): Sorted {
  const steps = result.command === undefined ? [] : readLine(result.command, evidence);
  const named = jobOfResultKey(name);
  // An exit code gives no coverage figure, so only a report or the key's name makes this coverage evidence.
  const done = steps.flatMap(({ does }) => does).filter((job) => job !== "coverage");
  // Tests and coverage need a report to pass, so their keys can be trusted whatever was run.
  const isNamed = named && (named === "tests" || named === "coverage" || !isOverruled(named, steps));
  const jobs = [...reports, ...done, ...(isNamed ? [named] : [])];
  const suspects = (among: readonly ShellStep[]): readonly Job[] | undefined =>
    jobsInDoubt(among, labels, reports);
  const doubts: Doubt[] = [];
  // An unknown program in the background is taken for a server, not a check.
  const hidden = steps.filter(
    (step) =>
      step.hiddenBy && (isCheck(step) || step.mayDoAnything || (isUnknown(step) && step.hiddenBy !== "&")),
  );
  if (result.exitCode !== 0) doubts.push({ cause: "failed", jobs: suspects(steps) });
  else if (hidden.length > 0) doubts.push({ cause: "exit_code_hidden", jobs: suspects(hidden) });
  if (result.isBinary) doubts.push({ cause: "not_text", jobs: suspects(steps) });
  // "BUILD FAILED" after a command that is known to run no tests is that command's own failure.
  const runsNoTests =
    steps.some(isCheck) && !suspects(steps)?.includes("tests") && !COUNTS_TESTS.test(result.output ?? "");
  const resembled = unread.filter((job) => job !== "tests" || !runsNoTests);
  if (resembled.length > 0) doubts.push({ cause: "unknown_format", jobs: resembled });
  return { jobs: [...new Set(jobs)], doubts };
}

/**
 * Whether the command contradicts its key: `eslint` under `build` is not the build. `tsc` may be, since it
 * also compiles.
 */
export function isOverruled(named: Job, steps: readonly ShellStep[]): boolean {
  const mayBeNamed = (step: ShellStep): boolean =>
    isUnknown(step) ||
    step.mentions.includes(named) ||
    (named === "build" && step.does.includes("typecheck"));
  return steps.some(isCheck) && !steps.some(mayBeNamed);
}

/** The jobs that these steps could be doing, by their words, their key and their output. */
export function jobsInDoubt(
  steps: readonly ShellStep[],
  labels: readonly string[],
  reports: readonly Job[] = [],
): readonly Job[] | undefined {
  const said = [...jobsOfTerms(labels), ...reports];
  const jobs = [...said, ...steps.flatMap(({ mentions }) => mentions)];
  // Coverage is measured by running the tests.
  if (steps.length > 0 && jobs.includes("coverage")) jobs.push("tests");
  const known = steps.filter(({ does }) => does.length > 0);
  // An unknown step next to a known check isn't explained by the key or the output, so it could be any job.
  const isOpen = steps.some(isUnknown) && known.some(isCheck);
  if (isOpen || steps.some((step) => step.mayDoAnything)) return [...jobs, ...CHECKING_JOBS];
  if (said.length > 0 || (known.length > 0 && !steps.some(isUnknown))) return jobs;
  return jobs.length > 0 || labels.some((term) => EVERY_CHECK.has(term))
    ? [...jobs, ...CHECKING_JOBS]
    : undefined;
}
