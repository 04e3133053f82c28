import { posix } from "node:path";
import { surplus } from "../../../core/lib/surplus.ts";
import { MAY_ASSERT } from "../markers/assertions.ts";
import { classifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, memoizePerProject, type Project, todayRun } from "./project.ts";
import { isCode } from "./roles.ts";
import { DECLARES_TEST, type DeclaredTests, ownName, testsDeclaredIn, titlesRun } from "./test-titles.ts";
import { unrunRustTests } from "./unrun-rust-tests.ts";

/** Go's helpers and benchmarks are named like its tests. */
const NAMED_AS_TEST = /(?:^|\/)test_[^/]+$|[._](?:test|spec)\.(?!go$)\w+$/;

const SAYS_TEST = /^test[_.-]|(?:[._-](?:test|spec)|Test)s?\.\w+$/;

/** Any second ending but those of a test's expected output, its source map, or code. */
const SWITCHED_OFF = /^\.(?!(?:snap(?:shot)?|map|md|json|out|expected|[cm]?[jt]sx?)$)/;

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
  const [change, today] = [await classifiedChange(project), await todayRun(project)];
  const { files, moves, textOf } = change;
  const [old, ran] = [outcomesOf(await baseRun(project)), outcomesOf(today)];
  const { others } = matchIn(today, old, moves.today);
  const reported = new Set(ran.flatMap(({ file }) => file ?? []));
  // Only a runner that names files in this language shows that one of them is missing.
  const languages = new Set([...reported].map(languageOf));
  const written = files
    .filter(({ path }) => languages.has(languageOf(path)))
    // Code that is taken for source may be a test under a name that no runner collects.
    .filter(
      ({ role, after }) => role === "test" || (role === "source" && MAY_ASSERT.test(textOf(after) ?? "")),
    )
    .map(({ path, role, before, after }) => ({
      path,
      looksNew: !before && role === "test" && looksLikeTest(path, textOf(after)),
      was: { ...testsDeclaredIn(path, textOf(before)), results: resultsOf(old, before?.path) },
      is: { ...testsDeclaredIn(path, textOf(after)), results: resultsOf(ran, path) },
    }));
  // A shared suite's results go to the file that imports it, which doesn't declare them.
  const declared = new Set(written.flatMap(({ path, is }) => (reported.has(path) ? is.titles : [])));
  const undeclared = others.filter(({ name }) => !declared.has(ownName(name)));

  const unrun: UnrunTests = {
    files: files.flatMap(({ path, before, after }) =>
      !before && isBehindSecondEnding(path, languages, textOf(after)) ? path : [],
    ),
    tests: [...others.filter(({ status }) => status === "skipped"), ...unrunRustTests(change, ran)],
  };
  for (const { path, looksNew, was, is } of written) {
    const added = surplus(is.titles, was.titles, String);
    if (reported.has(path)) {
      const { names, hasUnnamed } = unrunIn(added, was, is, resultsOf(others, path).length);
      unrun.tests.push(...names.map((name) => ({ file: path, name })));
      if (hasUnnamed) unrun.files.push(path);
    } else if ((looksNew || added.length > 0) && titlesRun(undeclared, is.titles, added).length === 0) {
      unrun.files.push(path);
    }
  }
  return unrun;
});

/** New or moved test files in a language for which no runner names files, so that none can be seen to be missing. */
export async function unseenTestFiles(project: Project): Promise<string[]> {
  const [{ files, textOf }, today] = [await classifiedChange(project), await todayRun(project)];
  const languages = new Set(outcomesOf(today).flatMap(({ file }) => (file ? languageOf(file) : [])));
  return files
    .filter(({ role, path, before, after }) => role === "test" && after && before?.path !== path)
    .filter(({ path }) => isCode(path) && !languages.has(languageOf(path)))
    .filter(
      ({ path, after }) => SAYS_TEST.test(posix.basename(path)) || DECLARES_TEST.test(textOf(after) ?? ""),
    )
    .map(({ path }) => path);
}

function looksLikeTest(path: string, text = ""): boolean {
  return NAMED_AS_TEST.test(path) || DECLARES_TEST.test(text);
}

/** A second ending, as in `a.test.ts.disabled`, hides a file from every runner. */
function isBehindSecondEnding(path: string, languages: ReadonlySet<string>, text = ""): boolean {
  const { name, ext } = posix.parse(path);
  if (!languages.has(languageOf(name)) || !SWITCHED_OFF.test(ext)) return false;
  return DECLARES_TEST.test(text) || (NAMED_AS_TEST.test(name) && MAY_ASSERT.test(text));
}

/** The new tests with no result, in a file that did run. `gained` counts its results that the base's run lacks. */
function unrunIn(
  added: readonly string[],
  was: TestFile,
  is: TestFile,
  gained: number,
): { names: string[]; hasUnnamed: boolean } {
  const missing = withoutResult(added, was, is);
  const written = ({ start, end }: DeclaredTests["outlines"][number]): string => `${start}…${end}`;
  const unseen = surplus(is.outlines, was.outlines, written)
    .filter(({ start, end }) => !is.results.some(({ name }) => name.includes(start) && name.includes(end)))
    .map(written);
  // Any other computed title shows only as a result that the written titles don't account for.
  const isNoneGained =
    unaccounted(is) + missing.length <= unaccounted(was) && gained + missing.length <= added.length;
  return {
    names: [...missing, ...unseen],
    hasUnnamed: is.computed - unseen.length > was.computed && isNoneGained,
  };
}

/** Titles repeat from suite to suite, so a new test needs a result that the base's run lacks. */
function withoutResult(added: readonly string[], was: TestFile, is: TestFile): string[] {
  // An old result may hold a new title by chance, as "octopus" does "opus". One that equals it was computed before.
  const oldNames = new Set(was.results.map(({ name }) => ownName(name)));
  const oldTitles = [...was.titles, ...added.filter((title) => !oldNames.has(title))];
  const [then, now] = [titlesRun(was.results, oldTitles, added), titlesRun(is.results, is.titles, added)];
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
