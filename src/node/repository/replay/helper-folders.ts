// Tests may reach their helpers through an index file, so that no test names the file that changed.

import { posix } from "node:path";
import type { ClassifiedChange } from "./classified-change.ts";
import { moduleOf } from "./moves.ts";
import { packagesAmong } from "./roles.ts";
import { isNamed, relativeImports, type SearchScope } from "./users.ts";

/**
 * Those of `paths` in a folder that a test imports as a whole, beside the source that it tests, and that the product
 * doesn't name. `tests` has each test file's text.
 */
export async function inHelperFolders(
  paths: readonly string[],
  tests: ReadonlyMap<string, string>,
  { roleOf, baseSettings }: ClassifiedChange,
  product: SearchScope,
): Promise<string[]> {
  const packages = packagesAmong(baseSettings);
  const folders = new Set(
    [...tests].flatMap(([test, text]) => {
      const modules = relativeImports(test, text)
        .filter((path) => roleOf(posix.extname(path) ? path : `${path}/index.js`) === "source")
        .map(moduleOf);
      return modules.filter((folder) => modules.some((other) => !`${other}/`.startsWith(`${folder}/`)));
    }),
  );
  const helpers: string[] = [];
  for (const folder of folders) {
    const isInside = (path: string): boolean => path.startsWith(`${folder}/`);
    const edited = paths.filter(isInside);
    if (edited.length === 0 || packages.has(folder)) continue;
    const outside = { ...product, accepts: (path: string) => !isInside(path) && product.accepts(path) };
    if (![...tests.keys()].some(isInside) && !(await isNamed(posix.basename(folder), outside)))
      helpers.push(...edited);
  }
  return helpers;
}
