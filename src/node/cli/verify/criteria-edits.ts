import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { baseAt, commitOf, mergeBase } from "../../repository/git/base.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { Failure } from "../../system/failure.ts";
import { filesAtBase } from "../change/base-files.ts";
import { compare } from "../change/comparison.ts";
import { tryToRead } from "../change/guard.ts";
import { alterations } from "../criteria/additions.ts";
import { ON_DISK } from "../criteria/files.ts";
import { locateAll } from "../criteria/references.ts";
import type { Source } from "../criteria/source.ts";

/**
 * Whether the commit `work` drops or alters what `criteria` asked where it left `base`. A checkout of another
 * branch doesn't show that, and nor does a record that was judged by the base's version.
 */
export async function altersCriteria(
  repository: Repository,
  base: string,
  work: string,
  criteria: string,
): Promise<boolean> {
  const commit = await commitOf(repository, work);
  const fork = commit && (await mergeBase(repository, base, commit));
  if (!commit || !fork) return false;
  const earlier = await sourceAt(repository, fork, criteria);
  if (!earlier) return false;
  const later = await sourceAt(repository, commit, criteria);
  if (!later) return true;
  const { criteria: lost, fields } = alterations(earlier, later);
  return lost.length > 0 || fields.length > 0;
}

/** Whether `base` has no such criteria, though they lie in the repository. */
export async function lacksCriteria(
  repository: Repository,
  base: string,
  criteria: string,
): Promise<boolean> {
  const comparison = await compare(".", await baseAt(repository, base, base));
  if ("noBase" in comparison) return false;
  const located = await locateAll(criteria, process.cwd(), ON_DISK);
  const files = located.flatMap(({ path }) => (existsSync(path) ? realpathSync(path) : []));
  return comparison.files.some(
    ({ before, path }) => before?.path !== path && files.includes(join(repository.root, path)),
  );
}

/** Undefined if that commit lacks the criteria, or they can't be read there. */
async function sourceAt(
  repository: Repository,
  commit: string,
  criteria: string,
): Promise<Source | undefined> {
  const comparison = await compare(".", await baseAt(repository, commit, commit));
  if ("noBase" in comparison) return undefined;
  const files = filesAtBase(comparison);
  // `filesAtBase` would take these from the disk.
  const lacking = new Set(
    comparison.files.flatMap(({ before, path }) =>
      before?.path === path ? [] : join(repository.root, path),
    ),
  );
  const source = await tryToRead(criteria, {
    exists: (path) => !lacking.has(path) && files.exists(path),
    under: (folder, depth) => files.under(folder, depth).filter((path) => !lacking.has(path)),
    async read(path) {
      if (lacking.has(path)) throw new Failure(`${commit} has no ${path}.`);
      return files.read(path);
    },
  });
  return source instanceof Failure ? undefined : source;
}
