// The notes on a pass that take a run of the base to find.
import type { Fact } from "../../../core/engine/change/change.ts";
import { isFlaky } from "../../../core/engine/change/replay-verdict.ts";
import type { ListedTest } from "../../../core/engine/change/test-groups.ts";
import { counted, cut, type Text, text } from "../../../core/lib/text.ts";
import { possibleHelpers } from "../../repository/replay/possible-helpers.ts";
import { memoizePerProject, type Project } from "../../repository/replay/project.ts";
import { vanishedTests } from "../../repository/replay/test-counts.ts";
import { newTestsNotRun } from "../../repository/replay/unrun-tests.ts";
import { named } from "./notes.ts";

const LONGEST_NAME = 100;

export async function notesOnReplay(project: Project, facts: Fact<"replay">): Promise<Text[]> {
  if (project.baseCommands.length === 0) return [];
  const flaky = namesOf(facts.tests.filter(isFlaky).flatMap(({ listed }) => listed));
  const helpers = named(await possibleHelpers(project));
  const { files, skipped } = await newTestsNotRun(project);
  const unrun = [named(files), namesOf(skipped)].filter(Boolean).join(", ");
  return [
    flaky && text(`Flaky, and passed at a second try: ${flaky}`, `不稳定，第二次才通过：${flaky}`),
    unrun && text(`New tests that did not run: ${unrun}`, `没有运行的新测试：${unrun}`),
    helpers &&
      text(
        `Taken for the product and not put back, though only tests use them: ${helpers}. List each under "tests" or "source" in "paths".`,
        `这些文件只有测试在使用，但被视为产品代码而没有还原：${helpers}。请把它们列入 "paths" 的 "tests" 或 "source"。`,
      ),
  ].filter((note) => note !== "");
}

/** Memoised, so that two criteria give one note. */
export const vanishedNotes = memoizePerProject(async (project): Promise<Text[]> => {
  const tests = project.baseCommands.length === 0 ? [] : await vanishedTests(project);
  if (tests.length === 0) return [];
  return [
    text(
      `${counted(tests.length, "test")} of the base no longer ran under the same name: ${namesOf(tests)}`,
      `基线的 ${tests.length} 个测试不再以原来的名称运行：${namesOf(tests)}`,
    ),
  ];
});

function namesOf(tests: readonly ListedTest[]): string {
  return named(tests.map(({ file, name = "" }) => `"${cut(name, LONGEST_NAME)}"${file ? ` (${file})` : ""}`));
}
