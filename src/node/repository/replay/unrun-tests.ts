import { posix } from "node:path";
import { classifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, type Project, todayRun } from "./project.ts";

/** Other files among the tests are helpers and fixtures. */
const DECLARES_TEST =
  /^\s*(?:(?:describe|it|test)(?:\.\w+)*\(|(?:async )?def test|func Test)|\bnode:test["']\)\(/m;

/** The change's own tests that did not run. No replay sees these, since the base lacks them. */
export async function newTestsNotRun(project: Project): Promise<{ files: string[]; skipped: TestOutcome[] }> {
  const [{ files, moves, textOf }, today] = [await classifiedChange(project), await todayRun(project)];
  const { others } = matchIn(today, outcomesOf(await baseRun(project)), moves.today);
  const reported = new Set(outcomesOf(today).flatMap(({ file }) => file ?? []));
  // Only a runner that names files in this language shows that one of them is missing.
  const extensions = new Set([...reported].map(posix.extname));
  return {
    files: files
      .filter(
        ({ status, role, after }) =>
          status === "added" && role === "test" && DECLARES_TEST.test(textOf(after) ?? ""),
      )
      .map(({ path }) => path)
      .filter((path) => extensions.has(posix.extname(path)) && !reported.has(path)),
    skipped: others.filter(({ status }) => status === "skipped"),
  };
}
