import type { Fact } from "../../../core/engine/change/change.ts";
import { isUnexplained } from "../../../core/engine/change/test-groups.ts";
import type { CommandRun } from "../runs/run.ts";
import { baseResult } from "./base-result.ts";
import type { Blame } from "./blame.ts";
import { classifiedChange } from "./classified-change.ts";
import { cappedFiles, commandResult, runsTests } from "./facts.ts";
import type { LintedReplay } from "./linted-tests.ts";
import { baseRun, type Project, todayRunOf } from "./project.ts";
import { settingsPutBack } from "./put-back.ts";
import { runUnderOriginalSettings } from "./replay-run.ts";

type Facts = Fact<"replay">;
type Excuse = Facts["commands"][number]["excused"];

const NO_SUCH_SCRIPT =
  /Missing script|Command "[^"]+" not found|Couldn't find a script|Script not found|No rule to make target '[^']+'\.|Could not read package\.json/i;
const COVERAGE_FLOOR =
  /coverage.*(?:threshold|not reached|fail.under|less than)|threshold.*not met|coverage does not meet/i;

/** How each command ended in the replay, and what to disclose for one that fails with no failing test. */
export async function commandFacts(
  project: Project,
  { commands: runs, onlyLint = [], excused = [] }: LintedReplay,
  blame: Blame,
): Promise<Pick<Facts, "commands" | "disclose">> {
  const [base, { files }] = [await baseRun(project), await classifiedChange(project)];
  const hasOtherPackages = files.some(({ role }) => role === "dependencies" || role === "manifest");
  const atTheBase = hasOtherPackages ? "at the base, which runs with today's packages," : "at the base";
  const commands: Facts["commands"] = [];
  for (const [index, run] of runs.entries()) {
    const command = commandResult(run);
    // Where tests failed it at the base, that says nothing of this failure.
    const atBase = base.commands[index];
    const wasRed = isUnexplained(command) && atBase && isUnexplained(commandResult(atBase));
    commands.push({
      ...command,
      message: wasRed ? `It fails ${atTheBase} too.\n${command.message}` : command.message,
      excused: excused.includes(index) ? "lints_old_tests" : await excuseFor(project, run, index),
    });
  }
  const failed = runs.filter(({ exitCode }) => exitCode !== 0);
  const isAllLint = failed.every((run) => !runsTests(run) || onlyLint.includes(runs.indexOf(run)));
  const said = failed.map(({ output }) => output).join("\n");
  return { commands, disclose: cappedFiles(isAllLint ? blame.forLinter(said) : blame.all) };
}

async function excuseFor(project: Project, run: CommandRun, index: number): Promise<Excuse> {
  const today = await todayRunOf(project, run.command);
  const base = (await baseRun(project)).commands[index];
  if (!today || !base || !isUnexplained(commandResult(run))) return undefined;
  // A command with no tests, such as a linter, may keep failing if it fails both at the base and today.
  if (today.exitCode !== 0) return base.exitCode !== 0 && !runsTests(today) ? "still_failing" : undefined;
  const hadNothingToRun = today.runners.length > 0 && (await baseResult(project)) === "no_tests";
  if (base.exitCode !== 0 && (hadNothingToRun || NO_SUCH_SCRIPT.test(base.output))) return "new_command";
  if (run.runners.length === 0 || !COVERAGE_FLOOR.test(run.output)) return undefined;
  // The old tests can't cover new code, so apply the base's coverage threshold to today's tests instead.
  const { commands } = await runUnderOriginalSettings(project, await settingsPutBack(project));
  return commands[index]?.exitCode === 0 ? "new_code_uncovered" : undefined;
}
