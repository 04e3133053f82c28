import type { CodeSource } from "../../../core/signing/source.ts";
import { baseAt, commitOf } from "../../repository/git/base.ts";
import { gitLine } from "../../repository/git/git.ts";
import { openRepository, type Repository } from "../../repository/git/repository.ts";
import { isSparse } from "../../repository/git/sparse.ts";
import { snapshotWorkTree } from "../../repository/git/work-tree.ts";
import type { Job } from "../check/job.ts";
import { configDigestsOf } from "./config-digest.ts";
import { readGitHubEvent } from "./github-event.ts";

/** Which code a job judges, if it is in a repository with a commit. Ask before the commands run. */
export async function codeSourceOf(job: Job): Promise<CodeSource | undefined> {
  const change = job.change && "base" in job.change ? job.change : undefined;
  const repository = await repositoryOf(job);
  const commit = repository && (await commitOf(repository, "HEAD"));
  if (!repository || !commit) return undefined;
  const tree = change?.tree ?? (await snapshotWorkTree(repository));
  // Commits that cancel out are no change. A reader with no clone sees that only if the base is named by its tree.
  const cancelsOut = change?.base.tree === tree && change.base.commit !== commit;
  return {
    commit,
    tree,
    base: cancelsOut ? tree : change && (change.base.commit ?? change.base.tree),
    dirty: tree !== (await baseAt(repository, "HEAD", commit)).tree,
    sparse: (await isSparse(repository)) || undefined,
    head: await headOfTestMerge(repository),
    ...(await configDigestsOf(job, repository)),
  };
}

export async function repositoryOf({ change }: Job): Promise<Repository | undefined> {
  const repository = change && "repository" in change ? change.repository : await openRepository(".");
  return "noBase" in repository ? undefined : repository;
}

/** CI checks a pull request out as a merge of its head into the base branch. */
async function headOfTestMerge(repository: Repository): Promise<string | undefined> {
  const head = readGitHubEvent().pull_request?.head?.sha ?? process.env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA;
  return head && (await parentsOfHead(repository))[1] === head ? head : undefined;
}

/** Read from the commit itself, since `HEAD^` names nothing in a shallow clone. */
export async function parentsOfHead(repository: Repository): Promise<string[]> {
  const [header = ""] = (await gitLine(repository, ["cat-file", "commit", "HEAD"])).split("\n\n", 1);
  return header.match(/(?<=^parent )\w+$/gm) ?? [];
}
