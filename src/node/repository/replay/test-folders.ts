import { posix } from "node:path";
import { listFiles } from "../git/trees.ts";
import type { Project } from "./project.ts";
import { isCode, marksPackage, roleOf } from "./roles.ts";
import { PRODUCT_FOLDER } from "./tooling.ts";
import { isImported } from "./users.ts";

/** Names that products use too, so such a folder holds tests only if the runner found some there. */
const MAY_HOLD_TESTS = /^(?:.*\/)?(?:testing|specs|checks|integration|acceptance|t)\//;

/**
 * The `MAY_HOLD_TESTS` folders that hold only tests and their support. One that also holds product code is
 * left out, since the replay would restore that code and so run the old tests on the old code.
 */
export async function testFoldersOf(
  project: Project,
  testFiles: ReadonlySet<string>,
  packages: ReadonlySet<string>,
  isTooling: (path: string) => boolean,
): Promise<string[]> {
  const { repository, base, files } = project;
  const isSource = (path: string): boolean => !testFiles.has(path) && roleOf(path) === "source";
  const folderOf = (test: string): string | undefined => MAY_HOLD_TESTS.exec(test)?.[0];
  const tests = [...testFiles].filter((test) => folderOf(test) && !liesInProduct(test, packages));
  const folders = [...new Set(tests.flatMap((test) => folderOf(test) ?? []))];
  if (folders.length === 0) return [];
  const code = (await listFiles(repository, base.tree, folders))
    .map(({ path }) => path)
    .filter((path) => isCode(path) && isSource(path));
  const byStem = new Map<string, string[]>();
  for (const path of code) byStem.set(stemOf(path), [...(byStem.get(stemOf(path)) ?? []), path]);
  const holdsSubjectOf = (test: string): boolean => {
    const place = `${posix.dirname(test)}/`;
    // A test in `tests/` or the like is about code around that folder, and any other about code beside it.
    const isNear = (path: string): boolean =>
      roleOf(place) === "test" ? folderOf(path) === folderOf(test) : `${posix.dirname(path)}/` === place;
    return byStem.get(stemOf(test))?.some(isNear) === true;
  };
  const mixed = new Set(tests.filter(holdsSubjectOf).map(folderOf));
  for (const folder of folders) {
    const isAtStake = files.some(({ path, before }) =>
      [path, before?.path ?? path].some((place) => place.startsWith(folder) && isSource(place)),
    );
    const isProduct = (path: string): boolean => isSource(path) && !isTooling(path);
    if (isAtStake && (await servesProduct(project, folder, isProduct))) mixed.add(folder);
  }
  return folders.filter((folder) => !mixed.has(folder));
}

/** Whether the product uses code in the folder, or has no code anywhere else. */
async function servesProduct(
  { repository, base }: Project,
  folder: string,
  isProduct: (path: string) => boolean,
): Promise<boolean> {
  const isOutside = (path: string): boolean => !path.startsWith(folder);
  const files = await listFiles(repository, base.tree);
  if (!files.some(({ path }) => isOutside(path) && isCode(path) && isProduct(path))) return true;
  const accepts = (path: string): boolean => isOutside(path) && (marksPackage(path) || isProduct(path));
  return isImported(folder, { repository, tree: base.tree, accepts });
}

/**
 * Whether the path is under `src`, `lib` or the like within its package. The package's own name doesn't
 * count.
 */
function liesInProduct(path: string, packages: ReadonlySet<string>): boolean {
  const tops = [...packages].filter((folder) => path.startsWith(`${folder}/`)).map(({ length }) => length);
  return PRODUCT_FOLDER.test(path.slice(Math.max(0, ...tops)));
}

/** "fee", for fee.js, fee.test.js, test_fee.py, fee_test.go and FeeTest.java. Not for Go's helper feetest.go. */
export function stemOf(path: string): string {
  return posix
    .basename(path)
    .replace(/(?:Tests?|Spec)\./, ".")
    .toLowerCase()
    .replace(/^test[_-]|(?:(?:^|[_-])(?:tests?|spec)?)?\..*/g, "");
}
