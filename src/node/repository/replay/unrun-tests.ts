import { posix } from "node:path";
import { surplus } from "../../../core/lib/surplus.ts";
import { escapePattern } from "../probes/names.ts";
import { classifiedChange } from "./classified-change.ts";
import { hasNames, matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, memoizePerProject, type Project, type Run, todayRun } from "./project.ts";
import { type DeclaredTests, ownName, testsDeclaredIn, titlesRun } from "./test-titles.ts";

/** Other files among the tests are helpers and fixtures. */
const DECLARES_TEST =
  /^\s*(?:(?:describe|it|test)(?:\.\w+)*\(|(?:async )?def test|func Test(?!Main\b))|\bnode:test["']\)\(/m;

/** Go's helpers and benchmarks are named like its tests. */
const NAMED_AS_TEST = /(?:^|\/)test_[^/]+$|[._](?:test|spec)\.(?!go$)\w+$/;

/** Code that is taken for source may be a test under a name that no runner collects. */
const ASSERTS = /\b(?:assert|expect|should|testing\.T\b)/;

/** A file that says this may well skip all its tests. */
const SKIPS_ITSELF = /skip|xfail|todo/i;

/** At the top of a file, or in a bare block there. */
const ASSERTS_AT_TOP = /^(?:\{\n(?:[ \t].*\n|\n){0,50}?[ \t]+)?(?:await )?(?:assert|expect)\b[ .(]/m;

/** One version of a file, and what its run reported. */
interface TestFile extends DeclaredTests {
  results: TestOutcome[];
}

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
  const written = files
    .filter(({ path }) => languages.has(languageOf(path)))
    .filter(({ role, after }) => role === "test" || (role === "source" && ASSERTS.test(textOf(after) ?? "")))
    .map(({ path, role, before, after }) => ({
      path,
      looksNew: !before && role === "test" && looksLikeTest(path, textOf(after)),
      was: { ...testsDeclaredIn(path, textOf(before)), results: resultsOf(old, before?.path) },
      is: { ...testsDeclaredIn(path, textOf(after)), results: resultsOf(ran, path) },
    }));
  // A shared suite's results go to the file that imports it, which doesn't declare them.
  const declared = new Set(written.flatMap(({ path, is }) => (reported.has(path) ? is.titles : [])));
  const undeclared = others.filter(({ name }) => !declared.has(ownName(name)));

  const unrun: UnrunTests = { files: [], tests: others.filter(({ status }) => status === "skipped") };
  for (const { path, looksNew, was, is } of written) {
    const added = surplus(is.titles, was.titles, String);
    if (reported.has(path)) {
      const missing = withoutResult(added, was, is);
      unrun.tests.push(...missing.map((name) => ({ file: path, name })));
      // A computed title shows only as a result that the written titles don't account for.
      const isNoneGained =
        unaccounted(is) + missing.length <= unaccounted(was) &&
        resultsOf(others, path).length + missing.length <= added.length;
      if (is.computed > was.computed && isNoneGained) unrun.files.push(path);
    } else if ((looksNew || added.length > 0) && titlesRun(undeclared, is.titles, added).length === 0) {
      unrun.files.push(path);
    }
  }
  return unrun;
});

/** New tests that are plain scripts. One may have run all the same, for a loader that takes its whole folder. */
export async function unreportedScripts(project: Project): Promise<string[]> {
  const [{ files, textOf }, today] = [await classifiedChange(project), await todayRun(project)];
  const known = new Set([
    ...outcomesOf(today).map(({ file }) => file),
    ...(await newTestsNotRun(project)).files,
  ]);
  const isNamed = (path: string): boolean => {
    const name = new RegExp(
      String.raw`(?:/|^\s*(?:import|from) [\w.]*)${escapePattern(posix.parse(path).name)}\b`,
      "m",
    );
    return files.some((other) => other.path !== path && name.test(textOf(other.after) ?? ""));
  };
  return files
    .filter(({ path, role, before }) => !before && role === "test" && !known.has(path))
    .filter(({ after }) => hasNames(today) && ASSERTS_AT_TOP.test(textOf(after) ?? ""))
    .flatMap(({ path }) => (isNamed(path) ? [] : path));
}

function looksLikeTest(path: string, text = ""): boolean {
  return NAMED_AS_TEST.test(path) || DECLARES_TEST.test(text);
}

/** Titles repeat from suite to suite, so a new test needs a result that the base's run lacks. */
function withoutResult(added: readonly string[], was: TestFile, is: TestFile): string[] {
  const [then, now] = [titlesRun(was.results, was.titles, added), titlesRun(is.results, is.titles, added)];
  return surplus(added, surplus(now, then, String), String);
}

function unaccounted({ results, titles }: TestFile): number {
  return results.length - titles.length;
}

function languageOf(path: string): string {
  return posix.extname(path).replace(/^\.[cm]?[jt]sx?$/, ".js");
}

function resultsOf(outcomes: readonly TestOutcome[], path: string | undefined): TestOutcome[] {
  return outcomes.filter(({ file }) => file === path);
}

/**
 * Tells whether an old test is still written in its file, though no test of that title ran there today. A filter or
 * a condition has switched it off, which no runner reports.
 */
export async function switchedOff(project: Project): Promise<(test: TestOutcome) => boolean> {
  const [{ files, moves, textOf, readBase }, today] = [
    await classifiedChange(project),
    await todayRun(project),
  ];
  const changed = new Map(files.map(({ path, after }) => [path, after]));
  const ran = new Set(outcomesOf(today).map(({ file, name }) => `${file}\0${ownName(name)}`));
  const titles = new Map<string, Set<string>>();
  return ({ file, name }) => {
    if (file === undefined) return false;
    const path = moves.today.destination(file);
    if (!titles.has(path)) {
      const text = changed.has(path) ? textOf(changed.get(path)) : readBase(path);
      titles.set(path, new Set(testsDeclaredIn(path, text).titles));
    }
    return titles.get(path)?.has(ownName(name)) === true && !ran.has(`${path}\0${ownName(name)}`);
  };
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
