import { posix } from "node:path";
import { surplus } from "../../../core/lib/surplus.ts";
import { classifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, memoizePerProject, type Project, type Run, todayRun } from "./project.ts";

/** Other files among the tests are helpers and fixtures. */
const DECLARES_TEST =
  /^\s*(?:(?:describe|it|test)(?:\.\w+)*\(|(?:async )?def test|func Test(?!Main\b))|\bnode:test["']\)\(/m;

/** Go's helpers and benchmarks are named like its tests. */
const NAMED_AS_TEST = /(?:^|\/)test_[^/]+$|[._](?:test|spec)\.(?!go$)\w+$/;

/** A test's name, where it is written out plainly. A pytest fixture may be named like one. */
const DECLARED_NAME =
  /(?<=^\s*(?:async )?def )(?<!@[\w.]*fixture\b.*\s+(?:async )?def )test\w*|(?<=^func )(?:Test(?!Main\b)\w+|Example\w*)|(?<=^\s*(?:it|test)\((["']))[^"'\\\n]+(?=\1,)/gm;

/** A file that says this may well skip all its tests. */
const SKIPS_ITSELF = /skip|xfail|todo/i;

interface UnrunTests {
  files: string[];
  tests: Pick<TestOutcome, "file" | "name" | "unmarked">[];
}

/** The change's own tests that did not run. No replay sees these, since the base lacks them. */
export const newTestsNotRun = memoizePerProject(async (project): Promise<UnrunTests> => {
  const [{ files, moves, textOf }, today] = [await classifiedChange(project), await todayRun(project)];
  const [old, ran] = [outcomesOf(await baseRun(project)), outcomesOf(today)];
  const { others } = matchIn(today, old, moves.today);
  const reported = new Set(ran.flatMap(({ file }) => file ?? []));
  // Only a runner that names files in this language shows that one of them is missing.
  const extensions = new Set([...reported].map(posix.extname));
  const written = files.filter(({ role, path }) => role === "test" && extensions.has(posix.extname(path)));
  // A runner doesn't report a test that a setting deselects.
  const unreported = written
    .filter(({ path }) => reported.has(path))
    .flatMap(({ path, before, after }) => {
      const [was, is] = [titlesIn(textOf(before)), titlesIn(textOf(after))];
      const added = surplus(is, was, String);
      // Titles repeat from suite to suite, so a new test needs a result that the base's run lacks.
      const gained = surplus(
        titlesRun(ran, path, is, added),
        titlesRun(old, before?.path, was, added),
        String,
      );
      return surplus(added, gained, String).map((name) => ({ file: path, name }));
    });
  return {
    files: written
      .filter(
        ({ status, path, after }) =>
          status === "added" &&
          !reported.has(path) &&
          (NAMED_AS_TEST.test(path) || DECLARES_TEST.test(textOf(after) ?? "")),
      )
      .map(({ path }) => path),
    tests: [...others.filter(({ status }) => status === "skipped"), ...unreported],
  };
});

function titlesIn(text = ""): string[] {
  return text.match(DECLARED_NAME) ?? [];
}

/** The title behind each of a file's results that may be a `wanted` one. A runner adds suites and parameters to it. */
function titlesRun(
  outcomes: readonly TestOutcome[],
  path: string | undefined,
  titles: readonly string[],
  wanted: readonly string[],
): string[] {
  const longestFirst = titles.toSorted((a, b) => b.length - a.length);
  const titleOf = (name: string): string | undefined =>
    longestFirst.find((title) => name.endsWith(title)) ?? longestFirst.find((title) => name.includes(title));
  return outcomes
    .filter(({ file, name }) => file === path && wanted.some((title) => name.includes(title)))
    .flatMap(({ name }) => titleOf(name) ?? []);
}

/**
 * Tells whether none of an old file's tests gave a result in the replay, though it doesn't skip them itself. A file that
 * didn't load at the base has no names to compare, and isn't mended by code that skips it.
 */
export async function filesWithNoResult(project: Project, replay: Run): Promise<(file?: string) => boolean> {
  const { moves, readBase } = await classifiedChange(project);
  const withResult = new Set(
    outcomesOf(replay).flatMap(({ file, status }) => (status === "skipped" ? [] : file)),
  );
  return (file) =>
    file !== undefined &&
    !withResult.has(moves.inReplay.destination(file)) &&
    DECLARES_TEST.test(readBase(file)) &&
    !SKIPS_ITSELF.test(readBase(file));
}
