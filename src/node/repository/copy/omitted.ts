import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../git/repository.ts";
import { omittedSinceBase, wayTo } from "../git/sparse.ts";
import { isCode } from "../replay/roles.ts";
import type { RunSettings } from "../runs/run.ts";

/**
 * The tracked files that copies of a sparse checkout leave out: other packages, with their tests. A missing file
 * or folder that holds checks and no product code is kept, since those check the code that is there.
 */
export async function omittedFromCopies(
  repository: Repository,
  { baseTree, isTestOrSetting }: RunSettings,
): Promise<string[]> {
  const byGap = new Map<string | undefined, string[]>();
  for (const path of await omittedSinceBase(repository, baseTree)) {
    const gap = wayTo(path).find((step) => byGap.has(step) || !existsSync(join(repository.root, step)));
    const files = byGap.get(gap) ?? [];
    byGap.set(gap, files);
    files.push(path);
  }
  const isCheck = (path: string): boolean => isTestOrSetting?.(path) === true;
  const hasProduct = (files: string[]): boolean => files.some((path) => isCode(path) && !isCheck(path));
  return [...byGap.values()].filter((files) => hasProduct(files) || !files.some(isCheck)).flat();
}
