import { posix } from "node:path";
import type { Project } from "./project.ts";
import type { Sorting } from "./roles-by-use.ts";
import { CONFIGURATION, configurationsReachingOut } from "./shared-settings.ts";
import { PRODUCT_FOLDER } from "./tooling.ts";
import { isImported, relativeImports, type SearchScope } from "./users.ts";

const SCRIPT_ENDING = /\.[cm]?[jt]s$/;
const IMPORTABLE = /\.(?:[cm]?[jt]s|json)$/;
const ENDINGS = [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json", "/index.js", "/index.ts"];
/** Each takes a search of the whole tree, and a configuration that imports more has reached the product. */
const MOST_IMPORTED = 20;

/**
 * The changed source that only a tool's configuration imports, directly or through others, as `eslint.config.js`
 * may `config/rules.js`. `users` is the base's product and tests, less its configuration.
 */
export async function importedSettings(
  project: Project,
  sorting: Sorting,
  users: SearchScope,
): Promise<string[]> {
  const { roleOf, readBase, baseSettings } = sorting;
  const changed = new Set(project.files.flatMap(({ before }) => before?.path ?? []));
  const mayBeImported = (path: string): boolean =>
    IMPORTABLE.test(path) && !PRODUCT_FOLDER.test(path) && roleOf(path) === "source";
  const importsOf = (path: string): string[] =>
    filesMeantBy(path, readBase(path)).filter((file) => changed.has(file) || readBase(file) !== "");
  const distant = [...changed].some(mayBeImported) ? await configurationsReachingOut(project, sorting) : [];
  const fromAfar = distant.flatMap((path) =>
    importsOf(path).filter((file) => !file.startsWith(`${posix.dirname(path)}/`)),
  );
  const configurations = baseSettings.filter((path) => CONFIGURATION.test(path));
  const imported = reachedFrom([...configurations.flatMap(importsOf), ...fromAfar], importsOf);
  const edited = [...imported].filter((path) => changed.has(path) && roleOf(path) === "source");
  if (edited.length === 0 || imported.size > MOST_IMPORTED) return [];

  const others = { ...users, accepts: (path: string) => !imported.has(path) && users.accepts(path) };
  const shared: string[] = [];
  for (const path of imported) if (await hasOtherUse(path, baseSettings, others)) shared.push(path);
  const ofProduct = reachedFrom(shared, importsOf);
  return edited.filter((path) => !ofProduct.has(path));
}

/** Every file that the script's relative imports could mean, outside the product's usual folders. */
function filesMeantBy(path: string, text: string): string[] {
  return relativeImports(path, text)
    .filter((target) => !PRODUCT_FOLDER.test(posix.relative(posix.dirname(path), target)))
    .flatMap((target) => [
      target,
      ...ENDINGS.map((end) => posix.join(target.replace(SCRIPT_ENDING, "") + end)),
    ]);
}

function reachedFrom(starts: readonly string[], importsOf: (path: string) => string[]): Set<string> {
  const reached = new Set(starts);
  // A loop over a set also visits what is added on the way.
  for (const path of reached) {
    if (reached.size > MOST_IMPORTED) break;
    for (const next of importsOf(path)) reached.add(next);
  }
  return reached;
}

async function hasOtherUse(
  path: string,
  baseSettings: readonly string[],
  others: SearchScope,
): Promise<boolean> {
  const { dir, name } = posix.parse(path);
  const isAtTop = dir === "" || baseSettings.includes(`${dir}/package.json`);
  // An `index` file is imported by its folder's name, and is its package's entry point by default.
  if (name === "index") return isAtTop || isImported(dir, others);
  return isImported(path, others, isAtTop ? undefined : posix.basename(dir));
}
