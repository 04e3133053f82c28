import type { Fact } from "../../../core/engine/change/change.ts";
import { listFiles } from "../git/trees.ts";
import { classifiedChange } from "./classified-change.ts";
import { hasNames, outcomesOf } from "./outcomes.ts";
import { baseRun, memoizePerProject, type Project, todayRun } from "./project.ts";
import { isCode } from "./roles.ts";

const HOLDS_NO_TESTS = /(?:^|\/)(?:__init__|conftest)\.py$/;

/** What kind of result the base's run gave. A test file that fails to load counts as a named failure. */
export const baseResult = memoizePerProject(async (project): Promise<Fact<"replay">["base"]> => {
  const base = await baseRun(project);
  if (outcomesOf(base).some(({ name, status }) => name !== "" || status === "not_loaded")) return "named";
  if (!hasNames(base) && !hasNames(await todayRun(project))) return "unnamed";
  if (project.selectsByChange && base.commands.every(({ exitCode }) => exitCode === 0)) return "no_tests";
  const { roleOf } = await classifiedChange(project);
  const files = await listFiles(project.repository, project.base.tree);
  const hasTests = files.some(
    ({ path }) => isCode(path) && !HOLDS_NO_TESTS.test(path) && roleOf(path) === "test",
  );
  return hasTests ? "no_result" : "no_tests";
});

/** Why the base's run may have used today's code. A run with no test results has nothing to doubt. */
export async function baseIsolationProblem(project: Project): Promise<string | undefined> {
  const hasResults = ["named", "unnamed"].includes(await baseResult(project));
  return hasResults ? (await baseRun(project)).notIsolated : undefined;
}
