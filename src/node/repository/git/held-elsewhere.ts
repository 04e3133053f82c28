import { existsSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { entryAt } from "../../system/files.ts";
import { staysInside } from "../copy/paths.ts";
import type { ChangedFile } from "./diff.ts";
import { splitNul, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";
import { MODES } from "./trees.ts";

/**
 * The changed paths at which a fresh clone would find something else than the commands did: a link that is absolute
 * or leaves the repository, a repository that is no submodule, and a submodule that is not checked out.
 */
export async function heldElsewhere(
  repository: Repository,
  files: readonly ChangedFile[],
): Promise<string[]> {
  const withMode = (mode: string): string[] =>
    files.flatMap(({ after }) => (after?.mode === mode ? after.path : []));
  const nested = withMode(MODES.submodule);
  const registered = nested.length > 0 ? await submodulePaths(repository) : [];
  return [
    ...withMode(MODES.link).filter((path) => leadsOut(repository.root, join(repository.root, path))),
    ...nested.filter(
      (path) => !registered.includes(path) || !existsSync(join(repository.root, path, ".git")),
    ),
  ];
}

function leadsOut(root: string, link: string): boolean {
  const target = entryAt(link)?.isSymbolicLink() ? readlinkSync(link) : "";
  return !staysInside(root, link, target);
}

async function submodulePaths(repository: Repository): Promise<string[]> {
  const listing = ["config", "-z", "--file=.gitmodules", "--get-regexp", String.raw`^submodule\..*\.path$`];
  // Each entry is a key, a line end and a value.
  return splitNul((await tryGit(repository, listing)).stdout).map((entry) => entry.replace(/^.*\n/, ""));
}
