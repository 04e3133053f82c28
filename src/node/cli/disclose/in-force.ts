import type { Disclosure } from "../../../core/engine/change/change.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { listFiles } from "../../repository/git/trees.ts";
import type { Comparison } from "../change/comparison.ts";
import { type KeptDisclosure, readDisclosures } from "./kept.ts";
import { trailersSince } from "./trailers.ts";

/** The latest disclosure of each file whose content has not changed since it was disclosed. */
export async function disclosuresInForce({ repository, base, tree }: Comparison): Promise<Disclosure[]> {
  const made: KeptDisclosure[] = [];
  for (const { commit, disclosures } of base.commit ? await trailersSince(repository, base.commit) : []) {
    made.push(...(await withBlobIds(repository, commit, disclosures)));
  }
  made.push(...readDisclosures(repository).disclosures);
  const today = await withBlobIds(repository, tree, made);
  const inForce = made.filter(({ blob }, index) => blob === today[index]?.blob);
  return [...new Map(inForce.map(({ file, reason }) => [file, { file, reason }])).values()];
}

/** Adds to each disclosure its file's blob id in `tree`, or null if the file is absent there. */
export async function withBlobIds(
  repository: Repository,
  tree: string,
  disclosures: readonly Disclosure[],
): Promise<KeptDisclosure[]> {
  if (disclosures.length === 0) return [];
  // Git refuses a path that leads out of the repository, and a trailer may hold anything.
  const paths = disclosures.map(({ file }) => file).filter((file) => !/^\/|(?:^|\/)\.\.(?:\/|$)/.test(file));
  const blobs = new Map((await listFiles(repository, tree, paths)).map(({ path, id }) => [path, id]));
  return disclosures.map(({ file, reason }) => ({ file, reason, blob: blobs.get(file) ?? null }));
}
