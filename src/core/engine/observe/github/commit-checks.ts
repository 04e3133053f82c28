import * as z from "zod";
import type { CommitCheck, CommitChecks } from "../observation.ts";
import type { GitHubTarget } from "./address.ts";
import { type GitHubApi, GitHubError } from "./api.ts";
import { commitId, readPullRequest } from "./pull-request.ts";

/** Maps a check run's conclusion, or a status's state, to a result. Any other value fails validation. */
const RESULTS = {
  success: "succeeded",
  pending: "running",
  neutral: "skipped",
  skipped: "skipped",
  failure: "failed",
  error: "failed",
  cancelled: "failed",
  timed_out: "failed",
  action_required: "failed",
  stale: "failed",
  startup_failure: "failed",
} as const satisfies Record<string, CommitCheck["result"]>;
const state = z.enum(Object.keys(RESULTS) as (keyof typeof RESULTS)[]);

const checkRun = z.object({
  id: z.int(),
  name: z.string(),
  status: z.string(),
  conclusion: state.nullable(),
});
const checkRunsPage = z
  .object({ total_count: z.int(), check_runs: z.array(checkRun) })
  .transform((page) => ({ total: page.total_count, entries: page.check_runs }));

const combinedStatus = z.object({
  sha: commitId,
  total_count: z.int(),
  statuses: z.array(z.object({ id: z.int(), context: z.string(), state })),
});
const statusesPage = combinedStatus.transform((page) => ({
  total: page.total_count,
  entries: page.statuses,
}));

/** The check runs and statuses of a commit, or of a pull request's head. */
export async function readCommitChecks(api: GitHubApi, target: GitHubTarget): Promise<CommitChecks> {
  const commits = `/repos/${target.repository}/commits`;
  const commit =
    "ref" in target ? await resolve(api, commits, target.ref) : (await readPullRequest(api, target)).commit;
  // With `latest`, a re-run replaces the earlier attempt. Same-named jobs of other workflows all stay.
  const runs = await api.list(`${commits}/${commit}/check-runs?filter=latest`, checkRunsPage);
  const statuses = await api.list(`${commits}/${commit}/status`, statusesPage);
  const checks = [
    ...runs.map(({ name, status, conclusion }) => ({
      name,
      result: RESULTS[(status === "completed" && conclusion) || "pending"],
    })),
    ...statuses.map(({ context, state }) => ({ name: context, result: RESULTS[state] })),
  ];
  return { kind: "commit_checks", commit, checks };
}

/** The whole id of a commit that is named by a branch, a tag or the start of its id. */
async function resolve(api: GitHubApi, commits: string, ref: string): Promise<string> {
  const lowerCase = ref.toLowerCase();
  if (commitId.safeParse(lowerCase).success) return lowerCase;
  const { sha } = await api.get(`${commits}/${ref}/status`, combinedStatus);
  // A branch could be named like another commit's short id, so check that the id really matches.
  if (/^[\da-f]{7,}$/.test(lowerCase) && !sha.startsWith(lowerCase)) throw new GitHubError("not_found");
  return sha;
}
