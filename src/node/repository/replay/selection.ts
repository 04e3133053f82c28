import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isFailing } from "../../../core/engine/change/test-groups.ts";
import { type ClassifiedChange, type ClassifiedFile, classifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf } from "./outcomes.ts";
import { areSame, baseRun, type Project, todayRun } from "./project.ts";
import { putBacks } from "./put-back.ts";

/** These give each test file a process or a module registry of its own. */
const ISOLATING_RUNNERS = /^(?:jest|vitest|node)/;
/** A line that only declares, imports, asserts or sets a local name. Any other might alter what tests share. */
const PLAIN_LINE =
  /^\s*(?:$|[#@"'`([{}\])]|\/\/|(?:import|from|def|async|class|func|package|const|let|describe|it|test|with|for|if|else|return|pass|expect|t|self\.(?:assert\w*|check\w*)|assert\w*)\b|[\w, ]+:?= )/;
const REPLACES_SOMETHING =
  /patch|mock|stub|spy|setattr|sys\.|global|environ|\benv\b|process\.|prototype|TestMain|func init/i;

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
  const isIsolating = base.commands.every(({ runners }) =>
    runners.every((name) => ISOLATING_RUNNERS.test(name)),
  );
  if (!isIsolating && files.some((file) => mayReachOthers(file, change))) return undefined;

  const tests = outcomesOf(base);
  const { outcomes } = matchIn(today, tests);
  const inDoubt = tests.filter(
    ({ status }, index) => isFailing(status) || outcomes[index]?.status !== status,
  );
  if (inDoubt.some(({ file }) => !file)) return undefined;
  const selected = new Set([
    ...files.flatMap(({ before }) => before?.path ?? []),
    ...inDoubt.map(({ file }) => `${file}`),
  ]);
  const others = [...change.testFiles].filter((file) => !selected.has(file));
  return others.some((other) => mayUse(project, other, files)) ? undefined : [...selected];
}

function mayReachOthers({ before, after }: ClassifiedFile, { textOf }: ClassifiedChange): boolean {
  const old = new Set(textOf(before)?.match(/.+/g));
  return (textOf(after)?.match(/.+/g) ?? []).some(
    (line) => !old.has(line) && (!PLAIN_LINE.test(line) || REPLACES_SOMETHING.test(line)),
  );
}

/** Whether the test file `other` may use a helper from one of `files`. In Go it needs no import to do so. */
function mayUse({ repository }: Project, other: string, files: readonly ClassifiedFile[]): boolean {
  const old = files.flatMap(({ before }) => before?.path ?? []);
  if (other.endsWith(".go")) return old.some((path) => posix.dirname(path) === posix.dirname(other));
  try {
    const text = old.length > 0 ? readFileSync(join(repository.root, other), "utf8") : "";
    return old.some((path) => text.includes(posix.parse(path).name));
  } catch {
    return true;
  }
}
