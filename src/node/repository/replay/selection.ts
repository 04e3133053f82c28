import { posix } from "node:path";
import { isFailing } from "../../../core/engine/change/test-groups.ts";
import { type ClassifiedChange, type ClassifiedFile, classifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf } from "./outcomes.ts";
import { areSame, baseRun, type Project, type Run, todayRun } from "./project.ts";
import { putBacks } from "./put-back.ts";
import { stepsOf } from "./tooling.ts";

/** These give each test file, or each Go package, a process or a module registry of its own. */
const ISOLATING_RUNNERS = /^(?:jest|vitest|node|go)/;
const ISOLATION_OFF = /\bisolate["']?\s*[:=]\s*false|--no-isolate\b|-isolation[= ]none/;

/**
 * The test files that are enough to replay, since every other would end just as it did today. Undefined if all
 * must run, as when a helper or a setting was put back.
 */
export async function filesToReplay(project: Project): Promise<string[] | undefined> {
  const [change, base, today] = [
    await classifiedChange(project),
    await baseRun(project),
    await todayRun(project),
  ];
  const files = (await putBacks(project)).map(({ file }) => file);
  const filesToday = new Set(outcomesOf(today).map(({ file }) => file));
  const isTestFile = ({ role, before, path }: ClassifiedFile): boolean =>
    role === "test" && (before ? change.testFiles.has(before.path) : filesToday.has(path));
  const isPlain = areSame(project.commands, project.baseCommands) && change.moves.ofCode.isEmpty;
  if (!isPlain || !files.every(isTestFile)) return undefined;
  const places = new Set(files.flatMap(({ before, path }) => [path, before?.path ?? path]));
  if ([base, today].some((run) => sharesProcess(places, run)) || turnsIsolationOff(project, change))
    return undefined;

  const tests = outcomesOf(base);
  const { outcomes } = matchIn(today, tests);
  const inDoubt = tests.filter(
    ({ status }, index) => isFailing(status) || outcomes[index]?.status !== status,
  );
  if (inDoubt.some(({ file }) => !file)) return undefined;
  const goPackages = new Set([...places].filter(isGo).map(posix.dirname));
  const selected = new Set([
    ...files.flatMap(({ before }) => before?.path ?? []),
    ...[...change.testFiles].filter((file) => isGo(file) && goPackages.has(posix.dirname(file))),
    ...inDoubt.map(({ file }) => `${file}`),
  ]);
  const others = [...change.testFiles].filter((file) => !selected.has(file));
  return others.some((other) => mayUse(change.readBase(other), files)) ? undefined : [...selected];
}

/** Any line of a test, even an import, may leave behind state that makes another test in its process pass. */
function sharesProcess(files: ReadonlySet<string>, { commands }: Run): boolean {
  return commands.some(
    ({ runners, tests }) =>
      runners.some((name) => !ISOLATING_RUNNERS.test(name)) &&
      tests.some(({ file }) => files.has(file ?? "")),
  );
}

function turnsIsolationOff({ baseCommands }: Project, { baseSettings, readBase }: ClassifiedChange): boolean {
  const steps = stepsOf(baseCommands, { settings: baseSettings, read: readBase }).map(({ line }) => line);
  return [...steps, ...baseSettings.map(readBase)].some((text) => ISOLATION_OFF.test(text));
}

/** Whether a test file with this text may use a helper from one of `files`. An empty one could not be read. */
function mayUse(text: string, files: readonly ClassifiedFile[]): boolean {
  const old = files.flatMap(({ before }) => (before && !isGo(before.path) ? before.path : []));
  return old.some((path) => text === "" || text.includes(posix.parse(path).name));
}

function isGo(path: string): boolean {
  return path.endsWith(".go");
}
