import { realpathSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { tryGit } from "../../repository/git/git.ts";
import { heldElsewhere } from "../../repository/git/held-elsewhere.ts";
import { DATA_FILTERS, filteredPaths, ignoredAmong, rewrittenSince } from "../../repository/git/work-tree.ts";
import { isCode, roleOf } from "../../repository/replay/roles.ts";
import { entryAt } from "../../system/files.ts";
import { olderThanCode } from "../change/notes/builds/stale-reports.ts";
import { newlyUsedIgnored } from "../change/notes/files/ignored-files.ts";
import type { Job } from "../check/job.ts";
import { repositoryOf } from "./code-source.ts";

/**
 * How many files the check used that are not as `tree` has them: those that its commands rewrote, code behind a git
 * filter, what a changed link or submodule holds in the commit's place, and bindings, listed files, tests, new imports or data, or
 * a command's folder that git ignores, and reports that are older than the code. Undefined for none. Ask after the commands have run.
 */
export async function countDiffering(job: Job, tree: string): Promise<number | undefined> {
  const repository = await repositoryOf(job);
  if (!repository) return undefined;
  const origins = [...job.wanted.origins.values()];
  const reports = origins.flatMap((origin) =>
    origin.kind === "output" ? relative(repository.root, origin.path) : [],
  );
  let count = (await rewrittenSince(repository, tree)).filter((path) => !reports.includes(path)).length;
  count += (await filteredPaths(repository, DATA_FILTERS)).filter(isCode).length;
  if (job.change && "files" in job.change) {
    count += (await heldElsewhere(repository, job.change.files)).length;
    // A CI job starts from a fresh checkout, so an earlier step must have made what it reads.
    const ignored = job.ciTokens
      ? []
      : [
          ...Object.values(await newlyUsedIgnored(job.change)).flat(),
          ...(await ignoredAmong(repository, [...(job.testFiles ?? [])])),
        ];
    count += ignored.filter((path) => predatesCheck(join(repository.root, path))).length;
  }
  const bindings = job.criteria.flatMap(({ inSpec }) => (inSpec?.binding ? inSpec.bindingsPath : []));
  const folders = origins.flatMap((origin) => (origin.kind === "run" ? origin.folder : []));
  const read = origins.flatMap((origin) => (origin.kind === "file" && !job.ciTokens ? origin.path : []));
  const files = read.filter(isOldWork);
  const others = read.filter((path) => !files.includes(path)).map((path) => relative(repository.root, path));
  count += (await olderThanCode(repository, tree, others)).length;
  for (const path of new Set([...bindings, ...folders, ...files])) {
    const inTree = relative(repository.root, realpathSync(path));
    if (!(await tryGit(repository, ["cat-file", "-e", `${tree}:${inTree}`])).ok) count++;
  }
  return count || undefined;
}

/** Code or a document that no command of this check wrote. */
function isOldWork(path: string): boolean {
  const isWork = isCode(path) || roleOf(basename(path)) === "docs";
  return isWork && entryAt(path)?.isFile() === true && predatesCheck(path);
}

function predatesCheck(path: string): boolean {
  return (entryAt(path)?.ctimeMs ?? Infinity) < performance.timeOrigin;
}
