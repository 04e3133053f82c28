// Old tests that give no result at all, not even as skipped.
import { classifiedChange } from "./classified-change.ts";
import { outcomesOf, type TestOutcome } from "./outcomes.ts";
import { type Project, type Run, todayRun } from "./project.ts";
import { DECLARES_TEST, ownName, testsDeclaredIn } from "./test-titles.ts";

/** A file that says this may well skip all its tests. */
const SKIPS_ITSELF = /skip|xfail|todo/i;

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
