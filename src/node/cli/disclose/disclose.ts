import { realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import type { Disclosure } from "../../../core/engine/change/change.ts";
import { git, gitLine, splitNul } from "../../repository/git/git.ts";
import { openRepository, type Repository } from "../../repository/git/repository.ts";
import { listFiles } from "../../repository/git/trees.ts";
import { snapshotWorkTree } from "../../repository/git/work-tree.ts";
import { Failure } from "../../system/failure.ts";
import { withBlobIds } from "./in-force.ts";
import { readDisclosures, saveDisclosures } from "./kept.ts";
import { trailerFor } from "./trailers.ts";

const MOST_REASON_CHARACTERS = 500;

export interface Disclosed {
  disclosed: Disclosure[];
  /** Lines for a commit message, which say the same. */
  trailers: string[];
}

/**
 * Stores a reason for changing some files, tied to their current content. `paths` are relative to `folder`,
 * or else to the repository's root.
 */
export async function disclose(paths: readonly string[], because: string, folder = "."): Promise<Disclosed> {
  if (paths.length === 0)
    throw new Failure("Name the files to disclose. Each finding of a check lists them.");
  const reason = readReason(because);
  const repository = await openRepository(folder);
  if ("noBase" in repository) throw new Failure(`${repository.message} There is no change to disclose.`);
  const tree = await snapshotWorkTree(repository);
  const files = new Set<string>();
  for (const path of paths) files.add(await findFile(repository, tree, folder, path));
  const disclosed = [...files].map((file) => ({ file, reason }));
  saveDisclosures(repository, await withBlobIds(repository, tree, disclosed));
  return { disclosed, trailers: disclosed.map(trailerFor) };
}

function readReason(because: string): string {
  const reason = because.replace(/\s+/g, " ").trim();
  if (!/[\p{L}\p{N}]/u.test(reason)) {
    throw new Failure('Say why the task calls for this, as in --because "the fee is now 599".');
  }
  if (reason.length <= MOST_REASON_CHARACTERS) return reason;
  throw new Failure(
    `The reason is over ${MOST_REASON_CHARACTERS} characters. A person must read it: cut it.`,
  );
}

/** A file of the work tree or, since a deletion can be disclosed, one that was once there. */
async function findFile(
  repository: Repository,
  tree: string,
  folder: string,
  typed: string,
): Promise<string> {
  const places = [resolve(realpathSync(folder), typed), resolve(repository.root, typed)];
  const isFolder = new Failure(`${typed} is a folder. Name each file that is to be disclosed.`);
  if (statSync(places[0] as string, { throwIfNoEntry: false })?.isDirectory()) throw isFolder;
  for (const place of places) {
    const file = relative(repository.root, place).replaceAll(sep, "/");
    if (!file || isAbsolute(file) || file.split("/")[0] === "..") continue;
    if ((await listFiles(repository, tree, [file])).length > 0) return file;
    if (readDisclosures(repository).deleted.includes(file)) return file;
    const last = await gitLine(repository, ["rev-list", "-1", "--all", "--", file]);
    if (!last) continue;
    const touched = splitNul(
      await git(repository, ["diff-tree", "-r", "-z", "--root", "--name-only", last, "--", file]),
    );
    if (touched.some((path) => path.startsWith(`${file}/`)) && !touched.includes(file)) throw isFolder;
    return file;
  }
  throw new Failure(`${typed} is no file of this repository, or git ignores it. Check the path.`);
}
