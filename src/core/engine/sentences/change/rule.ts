import type { Meaning } from "../meaning/draft.ts";

/**
 * One thing that can be said of a change. Its patterns are regular expressions, each of which must match a
 * whole clause: in any letter case, with single spaces, and with Chinese in simplified characters.
 */
export interface ChangeRule {
  /**
   * A cheap prefilter that every matching clause passes. Compiling all patterns would double a short check's
   * time.
   */
  cue: RegExp;
  patterns: readonly string[];
  /** Builds the check from the pattern's named groups, which hold the text as typed. */
  mean(groups: Partial<Record<string, string>>): Meaning;
}

/** A regex alternation from a comma-separated list: `oneOf("tests?, specs?")`. */
export function oneOf(choices: string): string {
  return `(?:${choices.trim().split(/,\s+/).join("|")})`;
}

const MODAL = oneOf("must, should, shall, will, may, can, has to, have to, needs? to");

/** An optional "must" or "needs to" before a verb. */
export const MUST = "(?:(?:must|should|shall|will|needs? to|ha(?:s|ve) to) )?";
/** "is", "must be", "has been", "stays". */
export const BE = oneOf(
  `is, are, was, were, (?:has|have) been, gets?, got, stays?, remains?, ${MODAL} (?:be|stay|remain)`,
);
/** "is not", "must not be", "hasn't been". */
export const BE_NOT = oneOf(
  `(?:is|are|was|were)(?: not|n't| never), (?:has|have)(?: not|n't) been, ${MODAL}(?: ?not|n't| never) be`,
);
/** What comes before a verb that is forbidden: "do not", "the change must not". */
export const DO_NOT = `(?:(?:(?:the|this) (?:change|pr|pull request|patch|diff|commit)|it|you|we) )?(?:(?:do|does|did|${MODAL})(?: ?not|n't)|never)`;
/** What comes before a thing that there must be none of: "no", "there are no", "the change has no". */
export const NO = `(?:there ${BE} |(?:(?:the|this) (?:change|pr|pull request|patch|diff|commit)|it) (?:has|contains) )?no`;

/** 必须, 应该, 已经, 都: optional modals and adverbs that don't change the meaning. */
export const ZH_MUST = `${oneOf("必须, 应该, 应当, 需要, 须, 应, 需, 要, 已经, 已, 均, 都, 全部, 仍然, 仍, 依然")}{0,3}`;
/** 没有, 不得, 禁止. */
export const ZH_NO = oneOf("没有, 没, 无, 未, 不得, 不能, 不要, 不可, 不应该?, 不允许, 不许, 不准, 禁止, 不");
