import { commitOf } from "../../repository/git/base.ts";
import { gitLine, tryGit } from "../../repository/git/git.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { Failure } from "../../system/failure.ts";
import { parentsOfHead } from "../provenance/code-source.ts";
import type { GitHubEvent } from "../provenance/github-event.ts";

/** Tried in turn, until a shallow clone has the history that is needed. */
const DEPTHS = ["--depth=50", "--depth=1000", "--unshallow"];

/** The commit to compare with, with all the history between it and HEAD fetched. */
export async function fetchBase(repository: Repository, event: GitHubEvent, input?: string): Promise<string> {
  const ref = input ?? (await baseOfEvent(repository, event));
  const base = (await commitOf(repository, ref)) ?? (await fetchRef(repository, ref));
  if (repository.isShallow) {
    const head = await gitLine(repository, ["rev-parse", "HEAD"]);
    for (const depth of DEPTHS) {
      if (await hasHistoryBetween(repository, base)) break;
      await fetchFromOrigin(repository, [depth], [base, head]);
    }
  }
  await requirePullRequest(repository, event);
  return base;
}

async function baseOfEvent(repository: Repository, event: GitHubEvent): Promise<string> {
  const { pull_request, merge_group, ref, before } = event;
  if (pull_request?.base) {
    // HEAD is usually GitHub's test merge, whose first parent can be newer than the event's `base.sha`.
    const [mergedInto, head] = await parentsOfHead(repository);
    return mergedInto && head && head === pull_request.head?.sha ? mergedInto : pull_request.base.sha;
  }
  if (merge_group) return merge_group.base_sha;
  const branch = event.repository?.default_branch;
  if (!branch) throw new Failure("This event names nothing to compare with. Give the action a `base`.");
  // `before` is all zeros when the push created the branch.
  const isPushToDefault = ref === `refs/heads/${branch}` && before !== undefined && /[^0]/.test(before);
  return isPushToDefault ? before : `refs/remotes/origin/${branch}`;
}

async function fetchRef(repository: Repository, ref: string): Promise<string> {
  await fetchFromOrigin(repository, repository.isShallow ? ["--depth=1"] : [], [
    ref.replace(/^(?:refs\/remotes\/)?origin\//, ""),
  ]);
  return gitLine(repository, ["rev-parse", "FETCH_HEAD^{commit}"]);
}

/** A commit with no parent between `base` and HEAD means that the shallow clone is cut off there. */
async function hasHistoryBetween(repository: Repository, base: string): Promise<boolean> {
  return (await gitLine(repository, ["rev-list", "--max-parents=0", `${base}...HEAD`])) === "";
}

/** Passes git only the root, so that it fetches into the clone and not into nodcheck's own object folder. */
async function fetchFromOrigin({ root }: Repository, options: string[], refs: string[]): Promise<void> {
  const { ok, stderr } = await tryGit({ root }, ["fetch", "--no-tags", ...options, "--", "origin", ...refs]);
  if (ok) return;
  throw new Failure(
    `The base's history can't be fetched (${stderr.split("\n").at(-1)}). Give actions/checkout \`fetch-depth: 0\`.`,
  );
}

/** On `pull_request_target`, say, the default checkout is the base branch, whose empty diff would pass. */
async function requirePullRequest(repository: Repository, { pull_request }: GitHubEvent): Promise<void> {
  const head = pull_request?.head?.sha;
  if (!head || (await commitOf(repository, "HEAD")) === head || (await parentsOfHead(repository))[1] === head)
    return;
  throw new Failure(
    `What is checked out is neither the pull request's head (${head}) nor its test merge. Use actions/checkout on the pull_request event.`,
  );
}
