import { posix } from "node:path";
import { ASSERTS } from "../markers/assertions.ts";
import type { FileRole } from "./roles.ts";
import { isImported, type SearchScope } from "./users.ts";

export const USES_FRAMEWORK =
  /^(?:import|from) (?:pytest|unittest)\b|^func .*\btesting\.TB?\b|(?:from |require\()["'](?:vitest|chai|node:test|@jest\/globals|@testing-library\/[\w-]+)["']/m;
const ABOUT_TESTS = /^(?:[\w-]+-tests?|test-(?!util|helper|support|setup)[\w-]+)\.[cm]?[jt]sx?$/;

/** Names such as `find-tests.js` and `test-counts.js` look like tests, but among the source they may be the product's. */
export function isTestByNameAlone(path: string, roleOf: (path: string) => FileRole): boolean {
  return ABOUT_TESTS.test(posix.basename(path)) && roleOf(`${posix.dirname(path)}/`) === "source";
}

export async function isOnlyAboutTests(path: string, text: string, product: SearchScope): Promise<boolean> {
  return !USES_FRAMEWORK.test(text) && !ASSERTS.test(text) && isImported(path, product);
}
