import { posix } from "node:path";
import { counted } from "../../../core/lib/text.ts";
import type { Command, CommandRun } from "../runs/run.ts";
import { type BaseFiles, filesToday } from "./base-files.ts";
import type { ClassifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import type { Project } from "./project.ts";
import { innermostSteps, startsRunner } from "./test-steps.ts";
import { RUNS_NOTHING, stepsOf } from "./tooling.ts";

const STOPPING_OPTION =
  /\s--?(?:bail|failfast)(?![=\s]+(?:0|false)\b)\b|(?<=\bmocha\b.*)\s-b\b|(?<=-m unittest\b.*)\s-f\b/;
const STOPPING_SETTING = /^(?![ \t]*(?:#|\/\/)).*\bbail["']?\s*:\s*(?:true|[1-9])/m;
/** What runs a script in many packages, and the option that makes it go on after one fails. */
const WORKSPACE_RUNNERS: readonly (readonly [RegExp, string])[] = [
  [/\bturbo\s/, "--continue"],
  [
    /\blerna run\b|\bpnpm\b.*\s(?:-r\b|--recursive|(?:--filter|-F)[=\s]\S*(?:\.\.\.|\*))(?!.*\bturbo\s)/,
    "--no-bail",
  ],
];
const RUNNER_SETTINGS = /(?:^|\/)(?:package\.json|\.mocharc\.\w+|(?:vite|vitest|jest)\.config\.\w+)$/;

/**
 * Why a failure may have kept a command from its later tests, which could then fail unseen. `inCopy` is the same
 * command's run in a copy, where most runners are made to go on.
 */
export function earlyStop(
  project: Project,
  change: ClassifiedChange,
  run: CommandRun,
  inCopy?: CommandRun,
): string | undefined {
  if (run.exitCode === 0 || run.runners.length === 0) return undefined;
  const unloaded = run.tests.length === 0 && stopAtLoad(run);
  if (unloaded) return unloaded;
  const written = configuredEarlyStop(run, filesToday(project.repository.root, run.command.folder));
  if (written) return written;
  const unrun = inCopy ? unrunTests(change, run, inCopy) : [];
  if (unrun.length === 0) return undefined;
  return `It left out ${counted(unrun.length, "test")} that ran in a copy, such as "${unrun[0]?.name}". If a setting leaves them out, undo that. Otherwise have it go on after a failure: no -x for pytest, and --no-fail-fast for Cargo.`;
}

/** For a run in which tests don't load or build, and that keeps all others from running. */
export function stopAtLoad({ runners, errors }: Pick<CommandRun, "runners" | "errors">): string | undefined {
  const error = errors.find(({ kind }) => kind !== "other");
  if (!error) return undefined;
  const option = runners.includes("pytest") ? ", or give pytest --continue-on-collection-errors" : "";
  return `No test runs, since ${error.file ?? `the package in ${error.package || "."}`} doesn't load. Mend that${option}.`;
}

/** Why the command may stop at a failure, going by its scripts and settings: `--bail`, or chained steps. */
export function configuredEarlyStop(
  { command, runners }: Pick<CommandRun, "command" | "runners">,
  files: BaseFiles,
): string | undefined {
  const steps = stepsOf([command], files)
    .map(({ line }) => line)
    .filter((line) => !RUNS_NOTHING.test(line));
  const option = steps.map((line) => STOPPING_OPTION.exec(line)?.[0].trim()).find(Boolean);
  if (option) return `It stops at the first failure. Run the tests without ${option}.`;
  const atPackage = stopAtPackage(command, files);
  if (atPackage) return atPackage;
  const setting = files.settings.find(
    (path) => RUNNER_SETTINGS.test(path) && STOPPING_SETTING.test(files.read(path)),
  );
  if (setting) return `It stops at the first failure. Take "bail" out of ${posix.basename(setting)}.`;
  // `pnpm jest` may call a script of that name, whose own steps are counted.
  const runs = innermostSteps(command, files).filter(startsRunner).length;
  if (runs <= runners.length) return undefined;
  return `It runs tests in ${runs} steps, and one that fails may end it. Give each step its own entry under "run" in nodcheck.json.`;
}

/** Even in a copy, nothing but the command's own option makes these go on. */
export function stopAtPackage(command: Command, files: BaseFiles): string | undefined {
  const steps = stepsOf([command], files).filter(({ line }) => /\btest/.test(line));
  const stops = ([starts, option]: (typeof WORKSPACE_RUNNERS)[number]): boolean => {
    const starting = steps.filter(({ line }) => starts.test(line));
    const goingOn = starting.filter(({ line }) => line.includes(option));
    // Such a step runs the members' scripts, and not the top's own of that name.
    const namesakes = stepsOf(goingOn, files).filter(
      ({ folder }) => posix.relative(folder, command.folder) === "",
    );
    return starting.some(
      (step) => !goingOn.includes(step) && !namesakes.some(({ line }) => line === step.line),
    );
  };
  const [, option] = WORKSPACE_RUNNERS.find(stops) ?? [];
  return option && `It stops at the first package that fails, which hides the others' tests. Add ${option}.`;
}

/** The copy's tests that gave no result today, though the change didn't touch them. */
function unrunTests(
  { files, moves, textOf }: ClassifiedChange,
  run: CommandRun,
  inCopy: CommandRun,
): TestOutcome[] {
  const tests = outcomesOf({ commands: [inCopy] }).filter(({ name, status }) => name && status !== "skipped");
  const { outcomes } = matchIn({ commands: [run] }, tests, moves.today);
  // Cargo reports a test's module but not its file, so search the changed files for the test's name.
  const isTouched = ({ file, name }: TestOutcome): boolean =>
    files.some(({ before }) =>
      file ? before?.path === file : textOf(before)?.includes(name.replace(/.*::/, "")),
    );
  return tests.filter((test, index) => outcomes[index]?.status === "absent" && !isTouched(test));
}
