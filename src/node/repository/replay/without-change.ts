import { posix } from "node:path";
import type { Fact } from "../../../core/engine/change/change.ts";
import { hasName, isFailing, type TestStatus } from "../../../core/engine/change/test-groups.ts";
import { editTree, type TreeEdit } from "../git/trees.ts";
import type { CommandRun, TestResult } from "../runs/run.ts";
import { type ClassifiedChange, type ClassifiedFile, classifyChange, isCheck } from "./classified-change.ts";
import { graftTests } from "./embedded/graft.ts";
import { commandResult, grouped, runsTests } from "./facts.ts";
import { failingOnlyInCopies, todayInCopy } from "./in-copies.ts";
import { mixManifest } from "./manifests.ts";
import { matchIn, outcomesOf } from "./outcomes.ts";
import { areSame, baseRun, memoizePerProject, type Project, type Run, runOn, todayRun } from "./project.ts";

export interface WithoutChange {
  /** Each test that passes now, and how it ends on the base's code. One that fails in any copy is `absent` there. */
  tests: (TestResult & { onBase: TestStatus; onlyInCopies?: true })[];
  /** If this has `notIsolated`, the results can't be trusted. */
  run: Run;
}

/** Runs today's tests and settings on the base's code. */
export const resultsWithoutChange = memoizePerProject(async (project): Promise<WithoutChange> => {
  const today = await todayRun(project);
  const change = await classifyChange(project, today);
  const edits = change.files.flatMap((file) => undo(file, change));
  const tree = await editTree(
    project.repository,
    project.tree,
    edits.sort((edit) => ("remove" in edit ? -1 : 1)),
  );
  const run = await (tree === project.base.tree && areSame(project.commands, project.baseCommands)
    ? baseRun(project)
    : runOn(project, tree, project.commands, {
        label: "today's tests on the base's code",
        proveIsolation: true,
      }));

  const tests = today.commands.flatMap(({ tests }) => tests);
  const { outcomes } = matchIn(run, tests);
  const didNotBuild = outcomesOf(run).length === 0 && run.commands.some(({ exitCode }) => exitCode !== 0);
  const newCode = change.files
    .filter(({ role, before }) => role === "source" && !before)
    .map(({ path }) => path);
  const results = tests.map((test, index) => {
    const status = outcomes[index]?.status ?? "absent";
    const isUnloadable = status === "absent" && (didNotBuild || newCode.some((path) => liesIn(test, path)));
    return { ...test, onBase: isUnloadable ? "not_loaded" : status };
  });
  const passing = results.filter(({ status }) => status === "passed");
  const suspects = run.notIsolated ? [] : passing.filter(({ onBase }) => isFailing(onBase));
  const unproved = await failingOnlyInCopies(project, results, new Set(suspects));
  return {
    tests: passing.map((test) =>
      unproved.has(test) ? { ...test, onBase: "absent", onlyInCopies: true } : test,
    ),
    run,
  };
});

/** How today's passing tests end on the base's code. `names` are the test names that the checks ask about. */
export async function withoutChangeFacts(
  project: Project,
  names: readonly string[],
): Promise<Fact<"without_change">> {
  const { tests, run } = await resultsWithoutChange(project);
  const changed = new Set<string | undefined>(project.files.map(({ path }) => path));
  const firstNamed = new Set(
    names.flatMap((name) => firstOfEachStatus(tests.filter((test) => hasName(test, name)))),
  );
  const rows = tests.map((test) => ({
    statuses: { on_base: test.onBase, only_in_copies: test.onlyInCopies },
    shown:
      firstNamed.has(test) || (names.length === 0 && (test.onlyInCopies || changed.has(test.file)))
        ? test
        : undefined,
  }));
  const { telling, onlyInCopies } = await unnamedCommands(project, run);
  return {
    tests: [
      // Reversed, since only the first few are listed and new tests are mostly at the end of a file.
      ...grouped(rows.reverse(), () => names.length > 0),
      ...onlyInCopies.map(({ command }) => ({
        on_base: "absent" as const,
        only_in_copies: true,
        count: 1,
        listed: [{ name: command.line }],
      })),
    ],
    commands: telling.map(commandResult),
    not_isolated: run.notIsolated,
  };
}

/** The base's run of each test command that passes now and names no tests, so that its exit code decides. */
async function unnamedCommands(
  project: Project,
  run: Run,
): Promise<Record<"telling" | "onlyInCopies", CommandRun[]>> {
  const today = await todayRun(project);
  const found: Record<"telling" | "onlyInCopies", CommandRun[]> = { telling: [], onlyInCopies: [] };
  for (const [index, onBase] of run.commands.entries()) {
    const now = today.commands[index];
    if (now?.exitCode !== 0 || now.runners.length > 0 || !runsTests(now)) continue;
    const isSuspect = onBase.exitCode !== 0 && !run.notIsolated;
    const failsAnyway = isSuspect && (await todayInCopy(project)).commands[index]?.exitCode !== 0;
    found[failsAnyway ? "onlyInCopies" : "telling"].push(onBase);
  }
  return found;
}

function firstOfEachStatus(tests: WithoutChange["tests"]): WithoutChange["tests"] {
  return [...new Map(tests.map((test) => [test.onBase, test])).values()];
}

function undo(file: ClassifiedFile, { textOf }: ClassifiedChange): TreeEdit[] {
  const { role, path, before, after } = file;
  if (isCheck(role) || role === "dependencies") return [];
  const removal: TreeEdit[] = after && path !== before?.path ? [{ path, remove: true }] : [];
  if (!before) return role === "manifest" ? [] : removal;
  const [was, is] = [textOf(before), textOf(after)];
  if (was === undefined || is === undefined) return [...removal, before];
  const content =
    role === "manifest"
      ? mixManifest(path, { dependencies: is, code: was, settings: is })
      : graftTests(path, is, was);
  return [
    ...removal,
    content === undefined || content === was ? before : { path: before.path, content, mode: before.mode },
  ];
}

/** Whether a test is in this file. Cargo reports no file, so a Rust test is matched by its module's name. */
function liesIn({ file, name }: TestResult, path: string): boolean {
  const module = posix.basename(path.replace(/(?:\/mod)?\.rs$/, ""));
  return file === path || (path.endsWith(".rs") && name.split("::").includes(module));
}
