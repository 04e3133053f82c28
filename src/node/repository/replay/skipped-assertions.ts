// An assertion that is added to an old test is no new test, so nothing else shows that it never ran.
import { surplus } from "../../../core/lib/surplus.ts";
import { isAssertion } from "../markers/assertions.ts";
import { classifiedChange } from "./classified-change.ts";
import { outcomesOf, type TestOutcome } from "./outcomes.ts";
import { type Project, todayRun } from "./project.ts";
import { bodiesByTitle, ownName } from "./test-titles.ts";

/** The old tests that gained an assertion, and that today's run skipped in every case. */
export async function skippedWithNewAssertions(project: Project): Promise<TestOutcome[]> {
  const [{ files, textOf }, today] = [await classifiedChange(project), await todayRun(project)];
  const outcomes = outcomesOf(today);
  const skipping = new Set(outcomes.flatMap(({ status, file }) => (status === "skipped" ? file : [])));
  return files.flatMap(({ path, before, after }) => {
    if (!before || !skipping.has(path)) return [];
    const [was, is] = [bodiesByTitle(path, textOf(before)), bodiesByTitle(path, textOf(after))];
    const results = outcomes.filter(({ file }) => file === path);
    return [...is].flatMap(([title, body]) => {
      const old = was.get(title);
      if (old === undefined || surplus(assertionsIn(body), assertionsIn(old), String).length === 0) return [];
      const own = results.filter(({ name }) => ownName(name) === title);
      return own.every(({ status }) => status === "skipped") ? own.slice(0, 1) : [];
    });
  });
}

function assertionsIn(body: string): string[] {
  return body.split("\n").flatMap((line) => (isAssertion(line) ? line.trim() : []));
}
