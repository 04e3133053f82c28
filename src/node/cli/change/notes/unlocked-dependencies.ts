import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Text, text } from "../../../../core/lib/text.ts";
import { listFiles, type TreeFile } from "../../../repository/git/trees.ts";
import { packageJsonIn } from "../../../repository/replay/package-json.ts";
import { foldersUpFrom } from "../../../system/folders.ts";
import type { KnownChange } from "../change-job.ts";
import { listing } from "./listing.ts";
import { textsOf } from "./texts.ts";

const LOCK_FILES = ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];

/** No run installs anything. A lock file that stayed as it was shows that nobody else did. */
export async function unlockedDependencies(known: KnownChange): Promise<Text[]> {
  const { repository, tree, files } = known;
  const manifests = files.filter(
    ({ status, path }) => status === "modified" && posix.basename(path) === "package.json",
  );
  const textOf = await textsOf(known, manifests);
  const dependenciesOf = (file: TreeFile | undefined): unknown[] => {
    const { dependencies, devDependencies, peerDependencies } = packageJsonIn(textOf(file));
    return [dependencies, devDependencies, peerDependencies].map((list) => list ?? {});
  };
  const edited = manifests
    .filter(({ before, after }) => !isDeepStrictEqual(dependenciesOf(before), dependenciesOf(after)))
    .map(({ path }) => path);
  if (edited.length === 0) return [];
  const locks = await listFiles(repository, tree, [...new Set(edited.flatMap(lockFilesFor))]);
  const [present, changed] = [locks, files].map((list) => new Set(list.map(({ path }) => path)));
  return listing(
    text(
      "Changed dependencies that the lock file didn't follow, so the tests may have used the old ones",
      "锁文件没有随之更新的依赖改动（测试用的可能仍是旧的依赖）",
    ),
    edited.filter((manifest) => {
      const own = lockFilesFor(manifest).filter((lock) => present?.has(lock));
      return own.length > 0 && !own.some((lock) => changed?.has(lock));
    }),
  );
}

function lockFilesFor(manifest: string): string[] {
  return foldersUpFrom(posix.dirname(manifest)).flatMap((folder) =>
    LOCK_FILES.map((name) => posix.join(folder, name)),
  );
}
