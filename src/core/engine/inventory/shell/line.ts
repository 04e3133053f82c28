import { shellQuote } from "../../../lib/shell.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import type { Job } from "../jobs.ts";
import { type ShellStep, stepsOf, UNFOLLOWED } from "./steps.ts";

const LONGEST_LINE = 4_000;
const LINE_COST = 2_000;
const CHARACTER_COST = 100;

/** The simple commands of a command line. Cached for the call. */
export function readLine(line: string, evidence: Evidence): readonly ShellStep[] {
  return evidence.once(parseWithinBudget, line);
}

function parseWithinBudget(line: string, { budget }: Evidence): ShellStep[] {
  if (line.length > LONGEST_LINE) return [UNFOLLOWED];
  budget.spend(LINE_COST + CHARACTER_COST * line.length);
  return stepsOf(line);
}

/** Whether the step runs an unrecognised program, which could be doing any job. */
export function isUnknown({ sort, does }: ShellStep): boolean {
  return sort === "program" && does.length === 0;
}

/**
 * The steps that may be doing a job: those known to do it or, if there are none, the likeliest. `job` is
 * undefined when the criterion's name for the command is not a known job.
 */
export function stepsOfJob(steps: readonly ShellStep[], job: Job | undefined): ShellStep[] {
  const tiers: ((step: ShellStep) => boolean)[] = [
    (step) => job !== undefined && step.does.includes(job),
    (step) => isUnknown(step) || (job === undefined && isCheck(step)),
    ({ sort }) => sort === "program",
    ({ sort }) => sort === "utility",
    () => true,
  ];
  const isLikely = tiers.find((tier) => steps.some(tier));
  const mayBe = (step: ShellStep): boolean =>
    step.mayDoAnything || (job !== undefined && step.mentions.includes(job));
  return steps.filter((step) => isLikely?.(step) || mayBe(step));
}

/** Whether it is known to check something, as a linter does and an install does not. */
export function isCheck({ does }: ShellStep): boolean {
  return does.some((job) => job !== "other");
}

/**
 * Builds a POSIX command line that runs the `wanted` steps, with their set-up (`cd`, `export`), and hides no
 * failure. Undefined if there is no such line.
 */
export function plainLine(steps: readonly ShellStep[], wanted: readonly ShellStep[]): string | undefined {
  const last = wanted.at(-1);
  const before = last ? steps.slice(0, steps.indexOf(last) + 1) : [];
  const sources = before
    .filter(
      (step) => wanted.includes(step) || /^(?:cd|export|source|\.|\w+=\S*)(?: |$)/.test(step.source ?? ""),
    )
    .map(({ source = "" }) => source);
  const script = sources.filter((source, at) => !sources[at + 1]?.startsWith(`${source} |`)).join(" && ");
  const line = last?.wrapper ? `${last.wrapper} ${shellQuote(script)}` : script;
  const stillHides = stepsOf(line).some((step) => step.hiddenBy && step.sort === "program");
  return script && !stillHides ? line : undefined;
}
