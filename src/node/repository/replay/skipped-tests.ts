// No run judges a test while it is skipped, so what the change does to one can only be read.
import { surplus } from "../../../core/lib/surplus.ts";
import { isAssertion } from "../markers/assertions.ts";
import { classifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, type Project, todayRun } from "./project.ts";
import { bodiesByTitle, ownName } from "./test-titles.ts";

/** The old tests that gained an assertion, and that today's run skipped in every case. */
export async function skippedWithNewAssertions(project: Project): Promise<TestOutcome[]> {
  const tests = outcomesOf(await todayRun(project));
  const titleOf = ({ file, name }: TestOutcome): string => `${file}\0${ownName(name)}`;
  const ran = new Set(tests.filter(({ status }) => status !== "skipped").map(titleOf));
  const skipped = new Map(
    tests.filter((test) => !ran.has(titleOf(test))).map((test) => [titleOf(test), test]),
  );
  return gaining(project, [...skipped.values()], isAssertion);
}

/** The base's skipped tests that are gone, or that pass with new lines. Expected failures ran, so the replay judges them. */
export async function formerlySkipped(project: Project): Promise<Record<"gone" | "edited", TestOutcome[]>> {
  const skipped = outcomesOf(await baseRun(project)).filter(
    ({ status, unmarked }) => status === "skipped" && !unmarked,
  );
  const { moves } = await classifiedChange(project);
  const { outcomes } = matchIn(await todayRun(project), skipped, moves.today);
  const passing = outcomes.filter(({ status }) => status === "passed");
  return {
    gone: skipped.filter((_, index) => outcomes[index]?.status === "absent"),
    edited: await gaining(project, passing, (line) => line !== ""),
  };
}

/** Those of today's tests whose old body gained a line that `counts`. */
async function gaining(
  project: Project,
  tests: readonly TestOutcome[],
  counts: (line: string) => boolean,
): Promise<TestOutcome[]> {
  const { files, textOf } = await classifiedChange(project);
  const holding = new Set(tests.map(({ file }) => file));
  return files.flatMap(({ path, before, after }) => {
    if (!before || !holding.has(path)) return [];
    const [was, is] = [bodiesByTitle(path, textOf(before)), bodiesByTitle(path, textOf(after))];
    return tests.filter(({ file, name }) => {
      const [old, now] = [was.get(ownName(name)), is.get(ownName(name))];
      return file === path && old && now && surplus(now, old, String).some(counts);
    });
  });
}
