import { memoize } from "../../../core/lib/memoize.ts";
import { withTexts } from "../../repository/git/blobs.ts";
import { isOnlyAboutTests, isTestByNameAlone } from "../../repository/replay/about-tests.ts";
import { type FileRole, overridesIn } from "../../repository/replay/roles.ts";
import type { Gathering } from "./gatherer.ts";
import { pathsFromTop, rolesFor } from "./paths.ts";

/** The changed files' roles with no run to go by. Code that is only named like a test is source if the product imports it. */
export const changedRoles = memoize(findRoles, ({ files }) => files);

async function findRoles(
  known: Pick<Gathering, "repository" | "tree" | "files" | "config" | "folder">,
): Promise<(path: string) => FileRole> {
  const { repository, tree, files } = known;
  const [roleOf, overridden] = [rolesFor(known), overridesIn(pathsFromTop(known))];
  const product = { repository, tree, accepts: (path: string) => roleOf(path) === "source" };
  const doubtful = files.flatMap(({ path, after }) =>
    after && isTestByNameAlone(path, roleOf) && !overridden(path) ? after : [],
  );
  const source = new Set<string>();
  for (const { path, text } of await withTexts(repository, doubtful)) {
    if (await isOnlyAboutTests(path, text, product)) source.add(path);
  }
  return (path) => (source.has(path) ? "source" : roleOf(path));
}
