import { type Text, text } from "../../lib/text.ts";
import type { Finding } from "../finding.ts";
import type { Content, GitHubQuestion } from "../observe/observation.ts";
import type { Findings, Scope } from "./kind.ts";
import { judgeAnswer, shownUrl } from "./url-check.ts";

/** Judges GitHub's response for a check, or reports why there was none. */
export function judgeGitHub<Question extends GitHubQuestion>(
  check: { url: string },
  scope: Scope,
  judge: (content: Extract<Content, { kind: Question }>, url: Text) => Finding,
): Findings {
  return judgeAnswer(check, scope, ({ content }, url) =>
    judge(content as Extract<Content, { kind: Question }>, url),
  );
}

/**
 * The URL for a claim, with the commit that was checked, since a pull request's or a branch's head can move.
 */
export function claimedCommit(check: { url: string }, scope: Scope): Text {
  const url = shownUrl(check.url, scope);
  const attempt = scope.observations.get(check)?.attempt;
  const content = attempt && "content" in attempt ? attempt.content : undefined;
  if (!content || !("commit" in content)) return url;
  return text(`commit ${content.commit} (${url.en})`, `提交 ${content.commit}（${url.zh}）`);
}
