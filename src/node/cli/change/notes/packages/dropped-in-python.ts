// A package stays installed when its entry is dropped, so the tests go on passing here.
import { posix } from "node:path";
import { type Text, text } from "../../../../../core/lib/text.ts";
import { dependencyNamesIn } from "../../../../repository/dependencies/added-dependencies.ts";
import type { ChangedText } from "../../../../repository/git/blobs.ts";
import { MOST_SEARCHED } from "../../../../repository/git/trees.ts";
import { referencesIn, textsWith } from "../../../../repository/replay/users.ts";
import type { KnownChange } from "../../change-job.ts";
import { sourceMatcher } from "../../paths.ts";
import { listing } from "../listing.ts";

const DROPPED = text(
  "The source imports packages that its pyproject.toml no longer lists",
  "源码导入了其 pyproject.toml 不再列出的包",
);

/** Finds only packages that are imported by the name that they are installed under. */
export async function droppedInPython(
  known: KnownChange,
  manifests: readonly ChangedText[],
): Promise<Text[]> {
  const isSource = sourceMatcher(known, (path) => path.endsWith(".py"));
  const dropped = manifests.flatMap(({ path, status, was, is }) => {
    if (status !== "modified" || posix.basename(path) !== "pyproject.toml") return [];
    const kept = dependencyNamesIn(path, is);
    const names = new Set(dependencyNamesIn(path, was)?.filter((name) => kept?.includes(name) === false));
    return [...names].map((name) => ({
      module: name.replaceAll("-", "_"),
      home: path.slice(0, -"pyproject.toml".length),
    }));
  });
  const places: string[] = [];
  for (const { module, home } of dropped.slice(0, MOST_SEARCHED)) {
    const accepts = (path: string): boolean => path.startsWith(home) && isSource(path);
    const user = (await textsWith(module, { ...known, accepts })).find(({ path, text }) =>
      referencesIn(path, text).some((line) => line.trim().split(/[\s.,]/)[1] === module),
    );
    if (user) places.push(`${module} (${user.path})`);
  }
  return listing(DROPPED, places);
}
