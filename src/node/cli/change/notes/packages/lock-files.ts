// No run installs anything. A lock file that stayed as it was shows that nobody else did.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Text, text } from "../../../../../core/lib/text.ts";
import { type ChangedText, withBothTexts } from "../../../../repository/git/blobs.ts";
import { listFiles } from "../../../../repository/git/trees.ts";
import {
  installedFor,
  MANAGER_BY_LOCK_FILE,
  packageJsonIn,
} from "../../../../repository/replay/package-json.ts";
import { foldersUpFrom } from "../../../../system/folders.ts";
import { listing } from "../listing.ts";
import type { ChangedTree } from "./edited-manifests.ts";

/** An entry of pnpm's catalogs or overrides, such as `  react: ^19.0.0`. */
const SHARED_RANGE = /(?<=^ {1,40})["']?[@\w][^:\n]*: +["']?[\^~<>=]*\d(?:[^#\r\n]*[^#\s])?/gm;
const UNLOCKED = text(
  "Changed dependencies that the lock file didn't follow, so the tests may have used the old ones",
  "锁文件没有随之更新的依赖改动（测试用的可能仍是旧的依赖）",
);

export async function unlockedDependencies(
  known: ChangedTree,
  manifests: readonly ChangedText[],
): Promise<Text[]> {
  const { repository, files } = known;
  const workspaces = files.filter(({ path }) => posix.basename(path) === "pnpm-workspace.yaml");
  const rangesIn = (path: string, content: string): unknown =>
    path.endsWith(".yaml")
      ? new Set(content.match(SHARED_RANGE))
      : lockedRanges(repository.root, path, content);
  const edited = [...manifests, ...(await withBothTexts(repository, workspaces))].flatMap(
    ({ path, was, is }) => (isDeepStrictEqual(rangesIn(path, was), rangesIn(path, is)) ? [] : path),
  );
  return listing(UNLOCKED, await withOldLockFile(known, edited));
}

/** Yarn 1, which has no .yarnrc.yml, leaves a workspace's own packages out of its lock file. */
function lockedRanges(root: string, path: string, text: string): Map<string, unknown>[] {
  const isYarn1 = existsSync(join(root, "yarn.lock")) && !existsSync(join(root, ".yarnrc.yml"));
  const isLinked = (name: string): boolean =>
    installedFor(join(root, posix.dirname(path)), name)?.includes("/node_modules/") === false;
  // A lock file also records which list a package is in.
  const { dependencies, devDependencies, peerDependencies, optionalDependencies } = packageJsonIn(text);
  // What is installed of a peer is what its entry for development asks for, if it has one.
  const peers = Object.entries(peerDependencies ?? {}).filter(
    ([name]) => !Object.hasOwn(devDependencies ?? {}, name),
  );
  return [dependencies, devDependencies, Object.fromEntries(peers), optionalDependencies].map(
    (list) => new Map(Object.entries(list ?? {}).filter(([name]) => !(isYarn1 && isLinked(name)))),
  );
}

async function withOldLockFile(
  { repository, tree, files }: ChangedTree,
  manifests: string[],
): Promise<string[]> {
  if (manifests.length === 0) return [];
  const locks = await listFiles(repository, tree, [...new Set(manifests.flatMap(lockFilesFor))]);
  const [present, changed] = [locks, files].map((list) => new Set(list.map(({ path }) => path)));
  return manifests.filter((manifest) => {
    const own = lockFilesFor(manifest).filter((lock) => present?.has(lock));
    return own.length > 0 && !own.some((lock) => changed?.has(lock));
  });
}

function lockFilesFor(manifest: string): string[] {
  return foldersUpFrom(posix.dirname(manifest)).flatMap((folder) =>
    Object.keys(MANAGER_BY_LOCK_FILE).map((name) => posix.join(folder, name)),
  );
}
