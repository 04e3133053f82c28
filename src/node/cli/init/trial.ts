import { counted, cut } from "../../../core/lib/text.ts";
import { MINUTE, SECOND } from "../../../core/lib/time.ts";
import { splitNul, tryGit } from "../../repository/git/git.ts";
import { filesToday } from "../../repository/replay/base-files.ts";
import { stopAtLoad, stopAtPackage } from "../../repository/replay/early-stop.ts";
import { roleOf } from "../../repository/replay/roles.ts";
import { countNamed } from "../../repository/runs/count.ts";
import { whyNotStarted } from "../../system/not-started.ts";
import type { ShellResult } from "../../system/shell.ts";
import { withProgress } from "../../system/terminal.ts";
import type { Candidate } from "./ecosystem.ts";
import { readOutput } from "./read-output.ts";
import { type CopySettings, type TrialCopy, withTrialCopy } from "./trial-copy.ts";

const LONGEST_TRIAL = 10 * MINUTE;
const MOST_FILES_NAMED = 3;
const GOES_ON = "--continue-on-collection-errors";
const ENDS_IN_PYTEST = /\bpytest(?: [\w ./=:-]*)?$/;
/** This leak spoils only a change to the package that it names. */
const INSTALLED_COPY = /^loaded an installed copy of (.+?), which/;

/** How one command went. */
export interface Trial {
  command: string;
  outcome: "passed" | "failed" | "untried" | "left_out";
  /** Why it is left out, or what more is known of its run. */
  reason?: string;
  seconds?: number;
  /** The file that holds all that a failed command printed. */
  log?: string;
  /** It failed, and named no test or test file as the cause. Absent where that is not known. */
  unexplained?: true;
  /** It exits with 0, but a check would take its output for that of a failed run. Says what it would read. */
  misread?: string;
  /** Why a failure keeps, or would keep, its other tests from running. */
  stop?: string;
  /** What the command loaded instead of the scratch copy's code, which makes runs in copies meaningless. */
  leak?: string;
}

interface TrialSettings extends Partial<CopySettings> {
  skipsTrial?: boolean;
  /** A command may be given the option that it needs to run the tests that load. */
  mayAmend?: boolean;
  onTrial?(trial: Trial): void;
  onRun?(command: string, ran: ShellResult): void;
}

/** For each slot, tries its candidates until one can be used. All share one scratch copy, as tests may need the build. */
export function tryCommands<Slot extends { candidates: readonly Candidate[] }>(
  slots: readonly Slot[],
  { skipsTrial, mayAmend, onTrial, onRun, timeoutMs = LONGEST_TRIAL, ...settings }: TrialSettings,
): Promise<(Trial & Omit<Slot, "candidates">)[]> {
  const tryAll = async (copy?: TrialCopy): Promise<(Trial & Omit<Slot, "candidates">)[]> => {
    const trials = [];
    for (const { candidates, ...slot } of slots) {
      for (const { command, objection } of candidates) {
        const untried: Trial = { command, outcome: objection ? "left_out" : "untried", reason: objection };
        const tried = copy && !objection ? await tryCommand(copy, command, timeoutMs, onRun) : untried;
        const trial = mayAmend ? goingOn(tried) : tried;
        onTrial?.(trial);
        trials.push({ ...slot, ...trial });
        if (trial.outcome !== "left_out") break;
      }
    }
    return trials;
  };
  return skipsTrial || slots.length === 0 ? tryAll() : withTrialCopy({ timeoutMs, ...settings }, tryAll);
}

async function tryCommand(
  copy: TrialCopy,
  command: string,
  timeoutMs: number,
  onRun: TrialSettings["onRun"],
): Promise<Trial> {
  const started = Date.now();
  const ran = await withProgress(command, () => copy.run(command));
  const elapsed = Date.now() - started;
  onRun?.(command, ran);
  const trial = { command, seconds: Math.ceil(elapsed / 100) / 10, leak: ran.leak };
  const rewritten = await restoreRewritten(copy);
  const { tests = [], runners = [], errors = [] } = ran;
  const missing = tests.length === 0 && whyNotStarted(ran);
  if (missing) return { ...trial, outcome: "left_out", reason: `its tool is missing (${cut(missing, 200)})` };
  if (rewritten.length > 0) {
    const named = [
      ...rewritten.slice(0, MOST_FILES_NAMED),
      ...(rewritten.length > MOST_FILES_NAMED ? ["…"] : []),
    ];
    return { ...trial, outcome: "left_out", reason: `it rewrites source files (${named.join(", ")})` };
  }
  if (elapsed >= timeoutMs)
    return { ...trial, outcome: "left_out", reason: `it had not ended after ${timeoutMs / SECOND} s` };
  const [failed = 0, skipped = 0] = ["failed", "skipped"].map(
    (wanted) => tests.filter(({ status }) => status === wanted).length,
  );
  const reason =
    tests.length > 0
      ? `${counted(countNamed([{ runners, tests }]), "test")}${failed > 0 ? `, ${failed} failed` : ""}${skipped > 0 ? `, and ${skipped} skipped` : ""}`
      : undefined;
  const atPackage = stopAtPackage({ line: command, folder: "" }, filesToday(".", ""));
  if (ran.exitCode === 0)
    return { ...trial, outcome: "passed", reason, stop: atPackage, misread: readOutput(ran).fault };
  const unexplained = (failed === 0 && ran.errors?.length === 0) || undefined;
  // Only in a copy does pytest go on past a file that doesn't load.
  const isStopped = tests.length === 0 || (runners.includes("pytest") && !command.includes(GOES_ON));
  const stop = (isStopped && stopAtLoad({ runners, errors })) || atPackage;
  return { ...trial, outcome: "failed", reason, log: ran.logPath, unexplained, stop };
}

/** The trial needn't be repeated, since pytest has this option in every copy. */
function goingOn({ stop, ...trial }: Trial): Trial {
  const takesOption = stop?.includes(GOES_ON) && ENDS_IN_PYTEST.test(trial.command);
  return takesOption ? { ...trial, command: `${trial.command} ${GOES_ON}` } : { ...trial, stop };
}

/**
 * Restores the files that a command changed in the copy, and returns them, except for dependency files such
 * as lock files.
 */
async function restoreRewritten({ root }: TrialCopy): Promise<string[]> {
  const changed = splitNul(
    (await tryGit({ root }, ["diff", "--name-only", "--ignore-submodules", "-z"])).stdout,
  );
  if (changed.length > 0) await tryGit({ root }, ["checkout", "--", "."]);
  return changed.filter((path) => roleOf(path) !== "dependencies");
}

export function describeTrial({ command, outcome, reason, seconds, log, stop }: Trial): string {
  if (outcome === "left_out") return `\`${command}\` is left out: ${reason}.`;
  if (outcome === "untried") return `\`${command}\` was not tried.`;
  return `\`${command}\` ${outcome} in ${seconds} s${reason ? ` (${reason})` : ""}.${stop ? ` ${stop}` : ""}${log ? ` Its output is in ${log}` : ""}`;
}

export function describeLeak({ command, leak }: Trial): string | undefined {
  if (!leak) return undefined;
  const copied = INSTALLED_COPY.exec(leak)?.[1];
  return `No change ${copied ? `to ${copied} ` : ""}can be judged yet: in a scratch copy, \`${command}\` ${leak}.`;
}
