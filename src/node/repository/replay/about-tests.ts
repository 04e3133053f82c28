import { posix } from "node:path";
import { ASSERTS } from "../markers/assertions.ts";
import { type FileRole, isCode } from "./roles.ts";
import { PRODUCT_FOLDER } from "./tooling.ts";
import { isImported, type SearchScope } from "./users.ts";

export const USES_FRAMEWORK =
  /^(?:import|from) (?:pytest|unittest)\b|^func .*\btesting\.TB?\b|(?:from |require\()["'](?:vitest|chai|node:test|@jest\/globals|@testing-library\/[\w-]+)["']/m;
const ABOUT_TESTS = /^(?:[\w-]+-tests?|test-(?!util|helper|support|setup)[\w-]+)\.[cm]?[jt]sx?$/;

const IN_SPEC_FOLDER = /^(?<above>.*\/)spec\/(?<below>.+)/;

/** Names such as `find-tests.js`, `test-counts.js` and `src/spec/` look like those of tests, but may be the product's. */
export function isTestByNameAlone(path: string, roleOf: (path: string) => FileRole): boolean {
  const { above = "", below = "" } = IN_SPEC_FOLDER.exec(path)?.groups ?? {};
  if (PRODUCT_FOLDER.test(above)) return isCode(path) && roleOf(above + below) === "source";
  return ABOUT_TESTS.test(posix.basename(path)) && roleOf(`${posix.dirname(path)}/`) === "source";
}

export async function isOnlyAboutTests(path: string, text: string, product: SearchScope): Promise<boolean> {
  // The files of a folder may be imported through its index.
  const above = IN_SPEC_FOLDER.exec(path)?.groups?.above;
  return (
    !USES_FRAMEWORK.test(text) && !ASSERTS.test(text) && isImported(above ? `${above}spec` : path, product)
  );
}
