import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { changedFiles } from "../../repository/git/diff.ts";
import { tryGit } from "../../repository/git/git.ts";
import { heldElsewhere } from "../../repository/git/held-elsewhere.ts";
import { DATA_FILTERS, filteredPaths, snapshotWorkTree } from "../../repository/git/work-tree.ts";
import { isCode } from "../../repository/replay/roles.ts";
import type { Job } from "../check/job.ts";
import { repositoryOf } from "./code-source.ts";

/**
 * How many files the check used that are not as `tree` has them: those that its commands rewrote, code behind a git
 * filter, what a changed link or submodule holds in the commit's place, and bindings or a command's folder that git
 * ignores. Undefined for none. Ask after the commands have run.
 */
export async function countDiffering(job: Job, tree: string): Promise<number | undefined> {
  const repository = await repositoryOf(job);
  if (!repository) return undefined;
  const changed = await changedFiles(repository, tree, await snapshotWorkTree(repository));
  const origins = [...job.wanted.origins.values()];
  const reports = origins.flatMap((origin) =>
    origin.kind === "output" ? relative(repository.root, origin.path) : [],
  );
  let count = changed.filter(({ before }) => before && !reports.includes(before.path)).length;
  count += (await filteredPaths(repository, DATA_FILTERS)).filter(isCode).length;
  if (job.change && "files" in job.change)
    count += (await heldElsewhere(repository, job.change.files)).length;
  const bindings = job.criteria.flatMap(({ inSpec }) => (inSpec?.binding ? inSpec.bindingsPath : []));
  const folders = origins.flatMap((origin) => (origin.kind === "run" ? origin.folder : []));
  for (const path of new Set([...bindings, ...folders])) {
    const inTree = relative(repository.root, realpathSync(path));
    if (!(await tryGit(repository, ["cat-file", "-e", `${tree}:${inTree}`])).ok) count++;
  }
  return count || undefined;
}
