import * as z from "zod";
import { DEFAULT_GITHUB_API_URL } from "../../../core/engine/observe/github/address.ts";
import { GitHubApi, GitHubError, type ListPage } from "../../../core/engine/observe/github/api.ts";
import { TIME_LIMITS } from "../../../core/engine/observe/limits.ts";
import { FetchSession } from "../../../core/engine/observe/session.ts";
import { LOCAL_ORIGIN } from "../../../core/lib/urls.ts";
import { strictFetch } from "../../system/strict-fetch.ts";
import type { GitHubEvent } from "../provenance/github-event.ts";

/** The review states that replace a reviewer's earlier decision. COMMENTED and PENDING do not. */
const DECISIONS = ["APPROVED", "CHANGES_REQUESTED", "DISMISSED"];

const user = z.object({ login: z.string(), type: z.string() }).nullable();
const reviews = pageOf(z.object({ id: z.int(), user, state: z.string(), commit_id: z.string().nullable() }));
const comments = pageOf(z.object({ id: z.int(), user, body: z.string().optional() }));
const access = z.object({ permission: z.string() });

/** The pull request that a job runs for, and the token with which to ask about it. */
export interface JobPullRequest {
  /** `/repos/OWNER/NAME`. */
  repository: string;
  number: number;
  author: string;
  head: string;
  token: string | undefined;
}

export function pullRequestOf(
  { pull_request }: GitHubEvent,
  token: string | undefined,
): JobPullRequest | undefined {
  const { number, user: author, head } = pull_request ?? {};
  if (number === undefined || !author || !head) return undefined;
  const repository = `/repos/${process.env.GITHUB_REPOSITORY}`;
  return { repository, number, author: author.login, head: head.sha, token };
}

/** Someone with write access, other than the author, whose latest decision approves this very commit. */
export async function findApprover({
  repository,
  number,
  author,
  head,
  token,
}: JobPullRequest): Promise<string | undefined> {
  const api = apiFor(token);
  const all = await api.list(`${repository}/pulls/${number}/reviews`, reviews);
  // Reviews come oldest first, so each person's last one wins.
  const latest = new Map(
    all.filter(({ state }) => DECISIONS.includes(state)).map((it) => [it.user?.login, it]),
  );
  for (const [login, { state, commit_id }] of latest) {
    const approves = login !== undefined && login !== author && state === "APPROVED" && commit_id === head;
    if (approves && (await canWrite(api, repository, login))) return login;
  }
  return undefined;
}

async function canWrite(api: GitHubApi, repository: string, login: string): Promise<boolean> {
  try {
    const path = `${repository}/collaborators/${encodeURIComponent(login)}/permission`;
    return ["admin", "write"].includes((await api.get(path, access)).permission);
  } catch (error) {
    if (error instanceof GitHubError && error.problem === "not_found") return false;
    throw error;
  }
}

/** Posts the comment, or rewrites the one that starts with this marker. A person's comment is never touched. */
export async function upsertComment(pull: JobPullRequest, marker: string, markdown: string): Promise<void> {
  const api = apiFor(pull.token);
  const thread = `${pull.repository}/issues/${pull.number}/comments`;
  const own = (await api.list(thread, comments)).find(
    (comment) => comment.user?.type === "Bot" && comment.body?.startsWith(marker),
  );
  const path = own ? `${pull.repository}/issues/comments/${own.id}` : thread;
  const body = JSON.stringify({ body: `${marker}\n${markdown}` });
  const headers = { "content-type": "application/json" };
  await api.send(path, { method: own ? "PATCH" : "POST", headers, body }, z.object({ id: z.int() }));
}

/** Makes a new `Session` each time, because a session's time limit runs from its creation. */
function apiFor(token: string | undefined): GitHubApi {
  const session = new FetchSession(
    { fetch: strictFetch, allowPrivate: false, origin: LOCAL_ORIGIN },
    TIME_LIMITS,
  );
  return new GitHubApi(session, process.env.GITHUB_API_URL || DEFAULT_GITHUB_API_URL, token);
}

function pageOf<Entry>(entry: z.ZodType<Entry>): z.ZodType<ListPage<Entry>> {
  return z.array(entry).transform((entries) => ({ entries }));
}
