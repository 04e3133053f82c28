import * as z from "zod";
import type { Attempt, GitHubQuestion, SharedAttempt } from "../observation.ts";
import type { FetchSession } from "../session.ts";
import { DEFAULT_GITHUB_API_URL, targetOf } from "./address.ts";
import { GitHubApi, GitHubError } from "./api.ts";
import { readCommitChecks } from "./commit-checks.ts";
import { readPullRequest } from "./pull-request.ts";

const READERS = { commit_checks: readCommitChecks, pull_request: readPullRequest };
const repositorySchema = z.object({ private: z.boolean() });

/** Asks GitHub's API about a link to its site, once for all the checks that have that question. */
export async function askOnce(
  url: string,
  question: GitHubQuestion,
  session: FetchSession,
): Promise<SharedAttempt> {
  const attempt = await ask(url, question, session).catch((error: unknown): Attempt => {
    if (error instanceof GitHubError) return { failure: "github", problem: error.problem };
    throw error;
  });
  return () => attempt;
}

async function ask(url: string, question: GitHubQuestion, session: FetchSession): Promise<Attempt> {
  const start = Date.now();
  const { apiUrl = DEFAULT_GITHUB_API_URL, token, operatorToken } = session.network.github ?? {};
  const target = targetOf(url, apiUrl);
  if (!target) throw new GitHubError("wrong_url");
  const api = new GitHubApi(session, apiUrl, token ?? operatorToken);
  // The operator's token may reach more than the caller can, so nothing is asked about a private repository.
  const isBorrowed = token === undefined && operatorToken !== undefined;
  if (isBorrowed && (await api.get(`/repos/${target.repository}`, repositorySchema)).private) {
    throw new GitHubError("not_found");
  }
  const content = await READERS[question](api, target);
  return { status: 200, ms: Date.now() - start, content };
}
