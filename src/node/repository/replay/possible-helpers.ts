import { posix } from "node:path";
import { memoize } from "../../../core/lib/memoize.ts";
import { listFiles, MOST_SEARCHED } from "../git/trees.ts";
import { USES_FRAMEWORK } from "./about-tests.ts";
import { type ClassifiedChange, classifiedChange } from "./classified-change.ts";
import { inHelperFolders } from "./helper-folders.ts";
import { moduleOf } from "./moves.ts";
import { packageJsonIn } from "./package-json.ts";
import type { Project } from "./project.ts";
import { isCode, isScript, overridesIn, packagesAmong } from "./roles.ts";
import { ENTRY_NAME, usersIn } from "./roles-by-use.ts";
import { stemOf } from "./test-folders.ts";
import { PRODUCT_FOLDER } from "./tooling.ts";
import { isImported, isNamed, namesUsedBy, pathPartsIn, type SearchScope } from "./users.ts";

/** Tests mostly use these names for files of their own, so a line must be seen to read one. */
const EVERYDAY_DOCS = /(?:^|\/)(?:readme|changelog)[^/]*$/i;
/** A benchmark may share the tests' data, and a script may write it. */
const NOT_SHIPPED = /(?:^|\/)(?:scripts?|tools|bench(?:es|marks?)?|examples?)\/|[._]bench(?:mark)?\.\w+$/;
const READS_FILE = /\b(?:[rR]ead(?!me)|open\(|testfile|DocFile)|\.\.[/"']/;

const testTextsOf = memoize(
  ({ testFiles, readBase }: ClassifiedChange) =>
    new Map([...testFiles].map((path) => [path, readBase(path)])),
);

/**
 * The edited source files and docs that only tests use. Each is either a public module or a helper that the replay
 * didn't put back, and only a person can tell which.
 */
export async function possibleHelpers(project: Project): Promise<string[]> {
  const change = await classifiedChange(project);
  const overridden = overridesIn(project.paths);
  const isRead = (path: string): boolean =>
    [...testTextsOf(change).values()].some((text) =>
      text.split("\n").some((line) => line.includes(posix.basename(path)) && READS_FILE.test(line)),
    );
  const modified = change.files
    .filter(
      ({ role, path }) =>
        role === "source" || (role === "docs" && (!EVERYDAY_DOCS.test(path) || isRead(path))),
    )
    .filter(({ status, path }) => status === "modified" && !overridden(path))
    .map(({ path }) => path);
  const { product } = usersIn(project, project.base.tree, change);
  const scripts = modified.filter((path) => isScript(path) && !PRODUCT_FOLDER.test(path));
  const behindIndex =
    scripts.length > 0 ? await inHelperFolders(scripts, testTextsOf(change), change, product) : [];
  return [...new Set([...(await namedByTests(modified, change, product)), ...behindIndex])];
}

/** Those that a test names, and that no test is named after. */
async function namedByTests(
  modified: readonly string[],
  change: ClassifiedChange,
  product: SearchScope,
): Promise<string[]> {
  const { testFiles, roleOf, readBase } = change;
  const subjects = new Set([...testFiles].map(stemOf));
  const packages = [...packagesAmong(change.baseSettings)].filter((folder) => folder !== ".");
  const isPublished = (folder: string): boolean => {
    const manifest = packageJsonIn(readBase(`${folder}/package.json`));
    return "files" in manifest && !manifest.private;
  };
  const untested = packages.filter(
    (folder) => ![...testFiles].some((test) => test.startsWith(`${folder}/`)) && !isPublished(folder),
  );
  // Other packages import a package by its name, whichever of its files they reach. A harness may have tests of its own.
  const packageOf = (path: string): string | undefined =>
    (USES_FRAMEWORK.test(readBase(path)) ? packages : untested).find((folder) =>
      path.startsWith(`${folder}/`),
    );
  const edited = modified.filter(
    (path) =>
      !isCode(path) ||
      packageOf(path) ||
      !(subjects.has(stemOf(path)) || ENTRY_NAME.test(posix.basename(path))),
  );
  if (edited.length === 0) return [];

  const setUps = new Set([...testFiles].map((test) => posix.join(posix.dirname(test), "conftest.py")));
  const used = new Set([
    ...[...testTextsOf(change)].flatMap(([path, text]) => namesUsedBy(path, text)),
    ...[...setUps].flatMap((path) => namesUsedBy(path, readBase(path))),
  ]);
  const nameOf = (path: string): string =>
    isCode(path) ? posix.parse(packageOf(path) ?? path).name : posix.basename(path);
  // A test may find its data or its examples by a glob, and so name only the folder.
  const parts = new Set([...testTextsOf(change).values()].flatMap(pathPartsIn));
  const namedFolderOf = (path: string): string | undefined => {
    const folder = posix.basename(posix.dirname(path));
    return folder !== "." && !PRODUCT_FOLDER.test(`${folder}/`) && parts.has(folder) ? folder : undefined;
  };
  const shipped = { ...product, accepts: (path: string) => product.accepts(path) && !NOT_SHIPPED.test(path) };
  const isOfProduct = async (path: string): Promise<boolean> => {
    // Python also loads a module by its dotted name in a string, as a list of plugins does.
    const dotted = moduleOf(path).split("/").slice(-2).join(".");
    if (path.endsWith(".py") && dotted.includes(".") && (await isNamed(dotted, product))) return true;
    const folder = used.has(nameOf(path)) ? undefined : namedFolderOf(path);
    if (folder !== undefined && (await isNamed(folder, product))) return true;
    if (isCode(path)) return isImported(packageOf(path) ?? path, product);
    // Every manifest names its README.
    return !EVERYDAY_DOCS.test(path) && isNamed(nameOf(path), shipped);
  };
  const helpers: string[] = [];
  for (const path of edited
    .filter((path) => used.has(nameOf(path)) || namedFolderOf(path))
    .slice(0, MOST_SEARCHED)) {
    if (!(await isOfProduct(path))) helpers.push(path);
  }
  if (!helpers.some(isCode)) return helpers;

  // Tests that use no other source are tests of this.
  const isOtherSubject = ({ path }: { path: string }): boolean =>
    isCode(path) &&
    !helpers.includes(path) &&
    (used.has(nameOf(path)) || ENTRY_NAME.test(posix.basename(path))) &&
    roleOf(path) === "source";
  const hasOtherSubject = (await listFiles(product.repository, product.tree)).some(isOtherSubject);
  return helpers.filter((path) => hasOtherSubject || !isCode(path));
}
