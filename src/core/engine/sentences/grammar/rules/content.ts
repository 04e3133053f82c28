import { contains, hashes, matches, startsOrEndsWith } from "../../meaning/content.ts";
import type { ClauseSubject } from "../../syntax/slots.ts";
import type { Value } from "../../syntax/values.ts";
import { eachOf, ofNames, type Rule } from "../rule.ts";

export const DIGEST_RULE: Rule<ClauseSubject> = {
  pattern: "(HAVE | WITH | MATCH | HASHES_TO | EQUALS)? (ARTICLE? DIGEST)? is? $sha256",
  heeds: ["NOT", "DIGEST"],
  mean: (subject, { DIGEST, HASHES_TO, NOT, sha256 = "" }, evidence) =>
    DIGEST || HASHES_TO || sha256.includes(":") ? hashes(subject, sha256, NOT === true, evidence) : undefined,
};

/** What can be said of a key's text, a command's output or a page. */
export const CONTENT_RULES: Rule<ClauseSubject>[] = [
  {
    pattern: `RENDERED? ((CONTAIN | MENTION | HAVE | WITH) NO? | NO | WITHOUT) (BOTH | EITHER | ANY)?
      WORDING? COLON? $values WORDING? (COMMA? ANY_CASE | OPEN ANY_CASE CLOSE)? RENDERED?`,
    heeds: ["NOT", "TASK", "BODY", "RENDERED"],
    mean: (subject, found, evidence) =>
      eachOf(found.values, found, (value) => contains(subject, value, found, evidence)),
  },
  ...ofNames([
    {
      pattern: "MATCH (ARTICLE? PATTERN)? $value ANY_CASE?",
      heeds: ["NOT", "BODY"],
      mean: (name, found, evidence) => matches(name, found.value as Value, found, evidence),
    },
    {
      pattern: "(STARTS | ENDS) $value | FROM $value (STARTING | ENDING)",
      heeds: ["NOT", "BODY"],
      mean: (name, found, evidence) => startsOrEndsWith(name, found.value as Value, found, evidence),
    },
  ]),
];
