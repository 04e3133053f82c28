import { posix } from "node:path";
import type { TreeFile } from "../git/trees.ts";
import { ASSERTS } from "../markers/assertions.ts";
import { isOnlyAboutTests, isTestByNameAlone, USES_FRAMEWORK } from "./about-tests.ts";
import { addedSettings } from "./added-settings.ts";
import { holdsTests } from "./embedded/graft.ts";
import { importedSettings } from "./imported-settings.ts";
import type { Project } from "./project.ts";
import { type FileRole, isCode, isScript, marksPackage } from "./roles.ts";
import { configuresPackage, inSettingsPackages } from "./shared-settings.ts";
import { stemOf } from "./test-folders.ts";
import { fileSnapshotsIn, isImported, isNamed, type SearchScope } from "./users.ts";

const IMPORTS_EXPECT = /^import \{[^}]*\bexpect\w*[^}]*\} from ["'][^.]/m;
const HELPER_NAME = /test|helper|util|support|assert|expect|matcher/i;
export const ENTRY_NAME = /^(?:index|main|__init__|__main__)\./;
const EXPECTED_DATA =
  /(?<![a-z])(?:expect(?:ed|ations?)|goldens?|baselines?|cases|vectors)(?![a-z])|\.(?:want|(?:std)?out|stderr)$/;

/** The files' roles so far, going by their paths and by where the run found tests. */
export interface Sorting {
  testFiles: ReadonlySet<string>;
  roleOf(path: string): FileRole;
  textOf(file: TreeFile): string | undefined;
  readBase(path: string): string;
  baseSettings: readonly string[];
}

/** The changed files whose place or name misleads, with the role that their use shows. */
export async function rolesByUse(project: Project, sorting: Sorting): Promise<Map<string, FileRole>> {
  const [base, today] = [
    usersIn(project, project.base.tree, sorting),
    usersIn(project, project.tree, sorting),
  ];
  const accepts = (path: string): boolean =>
    (base.product.accepts(path) || base.tests.accepts(path)) && !configuresPackage(path, sorting);
  const settings = [
    ...(await importedSettings(project, sorting, { ...base.product, accepts })),
    ...(await inSettingsPackages(project, sorting, { ...base.product, accepts })),
    ...(await addedSettings(project, today.product)),
  ];
  const snapshots = mayChangeSnapshot(project, sorting) ? await fileSnapshotsIn(base.tests) : [];
  const [sources, tests]: [string[], string[]] = [[], []];
  for (const { before, after } of project.files) {
    // An old file is judged as the base had it, so that no edit can alter its role.
    if (before && (snapshots.includes(before.path) || (await servesTests(before, base, sorting))))
      tests.push(before.path);
    if (before && (await isProduct(before, base, sorting))) sources.push(before.path);
    if (after && after.path !== before?.path && (await isProduct(after, today, sorting)))
      sources.push(after.path);
  }
  // Of two roles the later counts, since the replay puts back checks and not source.
  return new Map<string, FileRole>([
    ...sources.map((path) => [path, "source"] as const),
    ...settings.map((path) => [path, "setting"] as const),
    ...tests.map((path) => [path, "test"] as const),
  ]);
}

/** Searching a large tree takes time, so it is done only in a JavaScript project, and for its scripts only if a test needs it. */
function mayChangeSnapshot({ files }: Project, { testFiles, roleOf, readBase }: Sorting): boolean {
  const tests = [...testFiles].filter((path) => isScript(path));
  const edited = files.flatMap(({ before }) =>
    before && ["source", "docs"].includes(roleOf(before.path)) ? before.path : [],
  );
  if (tests.length === 0 || edited.length === 0) return false;
  return (
    edited.some((path) => !isScript(path)) ||
    tests.some((test) => readBase(test).includes("toMatchFileSnapshot"))
  );
}

type Users = Record<"product" | "tests", SearchScope>;

export function usersIn({ repository }: Project, tree: string, sorting: Sorting): Users {
  const isOfProduct = (path: string): boolean =>
    marksPackage(path) ? sorting.roleOf(path) !== "test" : sorting.roleOf(path) === "source";
  return {
    product: { repository, tree, accepts: isOfProduct },
    tests: { repository, tree, accepts: (path) => sorting.roleOf(path) === "test" },
  };
}

/**
 * Whether a source file is really test support. Being used only by tests is not enough: so are a library's
 * public modules, and restoring those would test the old code. It must also look like a helper or expected
 * data.
 */
async function servesTests(file: TreeFile, { product, tests }: Users, sorting: Sorting): Promise<boolean> {
  const { path } = file;
  if (sorting.roleOf(path) !== "source") return false;
  if (!isCode(path)) {
    const word = (EXPECTED_DATA.exec(posix.basename(path)) ??
      EXPECTED_DATA.exec(posix.basename(posix.dirname(path))))?.[0];
    return word !== undefined && !(await isNamed(word, product)) && isNamed(word, tests);
  }
  const text = sorting.textOf(file) ?? "";
  if (!looksLikeHelper(path, text, sorting.testFiles)) return false;
  // Go's tests use their package's files with no import.
  if (path.endsWith(".go")) return true;
  // A tool that names no tests, such as a type checker, may collect a file that nothing imports.
  return !(await isImported(path, product)) && (IMPORTS_EXPECT.test(text) || isImported(path, tests));
}

function looksLikeHelper(path: string, text: string, testFiles: ReadonlySet<string>): boolean {
  const name = posix.basename(path);
  const usesFramework = USES_FRAMEWORK.test(text) || IMPORTS_EXPECT.test(text);
  if (!usesFramework && !(HELPER_NAME.test(name) && ASSERTS.test(text))) return false;
  const isSubject = [...testFiles].some((test) => stemOf(test) === stemOf(path));
  return !isSubject && !ENTRY_NAME.test(name) && !holdsTests(path, text);
}

async function isProduct(file: TreeFile, { product }: Users, sorting: Sorting): Promise<boolean> {
  const { path } = file;
  // With no names from the runner, nothing shows that the file holds no tests.
  if (!isTestByNameAlone(path, sorting.roleOf) || sorting.testFiles.size === 0 || sorting.testFiles.has(path))
    return false;
  return isOnlyAboutTests(path, sorting.textOf(file) ?? "", product);
}
