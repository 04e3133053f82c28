// A test may fail in any copy, as for lack of an ignored `.env`. Its failure there then says nothing of the code.
import type { CopyRun, TestSelection } from "../runs/run.ts";
import type { Moves } from "./moves.ts";
import { matchIn, type TestOutcome } from "./outcomes.ts";
import type { Project } from "./project.ts";

export function todayInCopy({ runs, tree, commands }: Project, select?: TestSelection): Promise<CopyRun> {
  return runs.inCopy(tree, commands, { label: "today's tests", select });
}

/** Those of `suspects`, which are among `tests` and pass in the work tree, that don't pass in a copy of it. */
export function failingOnlyInCopies(
  project: Project,
  tests: readonly TestOutcome[],
  suspects: ReadonlySet<TestOutcome>,
  moves?: Moves,
): Promise<Set<TestOutcome>> {
  return findInCopy(project, tests, suspects, (_, inCopy) => inCopy.status !== "passed", moves);
}

/** Those of today's `tests` that fail with their old message in a copy, though not in the work tree. */
export function failingAtBaseForTheCopy(
  project: Project,
  tests: readonly TestOutcome[],
  oldMessages: ReadonlyMap<TestOutcome, string | undefined>,
): Promise<Set<TestOutcome>> {
  return findInCopy(
    project,
    tests,
    new Set(oldMessages.keys()),
    (test, { message }) => message === oldMessages.get(test),
  );
}

async function findInCopy(
  project: Project,
  tests: readonly TestOutcome[],
  suspects: ReadonlySet<TestOutcome>,
  fits: (test: TestOutcome, inCopy: TestOutcome) => boolean,
  moves?: Moves,
): Promise<Set<TestOutcome>> {
  if (suspects.size === 0) return new Set();
  const foundIn = async (select?: TestSelection): Promise<Set<TestOutcome>> => {
    const { outcomes } = matchIn(await todayInCopy(project, select), tests, moves);
    return new Set(
      tests.filter((test, index) => suspects.has(test) && fits(test, outcomes[index] as TestOutcome)),
    );
  };
  const files = [...suspects].flatMap(({ file }) => (file ? (moves?.destination(file) ?? file) : []));
  // Their own files often settle it. But a test that fails alone may only lack the state that another leaves.
  const isSettled =
    files.length === suspects.size && (await foundIn({ files: [...new Set(files)] })).size === 0;
  return isSettled ? new Set() : foundIn();
}
