import { posix } from "node:path";
import { surplus } from "../../../core/lib/surplus.ts";
import { classifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, memoizePerProject, type Project, type Run, todayRun } from "./project.ts";
import { titlesIn, titlesRun } from "./test-titles.ts";

/** Other files among the tests are helpers and fixtures. */
const DECLARES_TEST =
  /^\s*(?:(?:describe|it|test)(?:\.\w+)*\(|(?:async )?def test|func Test(?!Main\b))|\bnode:test["']\)\(/m;

/** Go's helpers and benchmarks are named like its tests. */
const NAMED_AS_TEST = /(?:^|\/)test_[^/]+$|[._](?:test|spec)\.(?!go$)\w+$/;

/** Code that is taken for source may be a test under a name that no runner collects. */
const ASSERTS = /\b(?:assert|expect|should|testing\.T\b)/;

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
  const languages = new Set([...reported].map(languageOf));
  const written = files.filter(
    ({ role, path, after }) =>
      languages.has(languageOf(path)) &&
      (role === "test" || (role === "source" && ASSERTS.test(textOf(after) ?? ""))),
  );
  const unrun: UnrunTests = { files: [], tests: others.filter(({ status }) => status === "skipped") };
  // The new results that no reported file accounts for.
  const declared = new Set(
    files.flatMap(({ path, after }) => (reported.has(path) ? titlesIn(path, textOf(after)) : [])),
  );
  const unknown = others.filter(({ name }) => !declared.has(name.replace(/^.*(?: > |::)/, "")));
  for (const { path, role, before, after } of written) {
    const [was, is] = [titlesIn(path, textOf(before)), titlesIn(path, textOf(after))];
    const added = surplus(is, was, String);
    if (reported.has(path)) {
      // Titles repeat from suite to suite, so a new test needs a result that the base's run lacks.
      const [then, now] = [resultsOf(old, before?.path), resultsOf(ran, path)];
      const gained = surplus(titlesRun(now, is, added), titlesRun(then, was, added), String);
      unrun.tests.push(...surplus(added, gained, String).map((name) => ({ file: path, name })));
    } else {
      // A shared suite's results go to the file that imports it.
      if (titlesRun(unknown, is, added).length > 0) continue;
      const isNewTest =
        !before && role === "test" && (NAMED_AS_TEST.test(path) || DECLARES_TEST.test(textOf(after) ?? ""));
      if (isNewTest || added.length > 0) unrun.files.push(path);
    }
  }
  return unrun;
});

function languageOf(path: string): string {
  return posix.extname(path).replace(/^\.[cm]?[jt]sx?$/, ".js");
}

function resultsOf(outcomes: readonly TestOutcome[], path: string | undefined): TestOutcome[] {
  return outcomes.filter(({ file }) => file === path);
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
