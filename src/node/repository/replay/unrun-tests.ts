import { posix } from "node:path";
import { classifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, memoizePerProject, type Project, type Run, todayRun } from "./project.ts";

/** Other files among the tests are helpers and fixtures. */
const DECLARES_TEST =
  /^\s*(?:(?:describe|it|test)(?:\.\w+)*\(|(?:async )?def test|func Test(?!Main\b))|\bnode:test["']\)\(/m;

const NAMED_AS_TEST = /(?:^|\/)test_[^/]+$|[._](?:test|spec)\.\w+$/;

/** A test's name, where it is written out plainly. A pytest fixture may be named like one. */
const DECLARED_NAME =
  /(?<=^\s*(?:async )?def )(?<!@[\w.]*fixture\b.*\s+(?:async )?def )test\w*|(?<=^func )(?:Test(?!Main\b)\w+|Example\w*)|(?<=^\s*(?:it|test)\((["']))[^"'\\\n]+(?=\1,)/gm;

/** A file that says this may well skip all its tests. */
const SKIPS_ITSELF = /skip|xfail|todo/i;

interface UnrunTests {
  files: string[];
  tests: Pick<TestOutcome, "file" | "name">[];
}

/** The change's own tests that did not run. No replay sees these, since the base lacks them. */
export const newTestsNotRun = memoizePerProject(async (project): Promise<UnrunTests> => {
  const [{ files, moves, textOf }, today] = [await classifiedChange(project), await todayRun(project)];
  const { others } = matchIn(today, outcomesOf(await baseRun(project)), moves.today);
  const ran = outcomesOf(today);
  const reported = new Set(ran.flatMap(({ file }) => file ?? []));
  // Only a runner that names files in this language shows that one of them is missing.
  const extensions = new Set([...reported].map(posix.extname));
  const written = files.filter(({ role, path }) => role === "test" && extensions.has(posix.extname(path)));
  // A runner doesn't report a test that a setting deselects.
  const unreported = written
    .filter(({ path }) => reported.has(path))
    .flatMap(({ path, before, after }) => {
      const old = new Set(textOf(before)?.match(DECLARED_NAME));
      const added = (textOf(after)?.match(DECLARED_NAME) ?? []).filter((name) => !old.has(name));
      const names =
        added.length > 0 ? ran.flatMap(({ file, name }) => (file === path ? name : [])).join("\n") : "";
      return added.filter((name) => !names.includes(name)).map((name) => ({ file: path, name }));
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
