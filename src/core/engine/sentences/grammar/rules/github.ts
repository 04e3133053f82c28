import type { Evidence } from "../../../evidence/evidence.ts";
import { type Fields, type Meaning, negated, partsOf } from "../../meaning/draft.ts";
import { isPage, onPage } from "../../meaning/pages.ts";
import type { Found } from "../../syntax/match.ts";
import { eachOf, type Rule } from "../rule.ts";

const LINK = "ARTICLE? ((PULL_REQUEST | COMMIT) IN?)? $subjects PULL_REQUEST?";
const CHECKS = "ALL? ARTICLE? (CI | CI? $values CI_JOB | CI? CI_JOB $values)";
const PASSES = "helpers (ALL | BOTH)? succeeds";
const PULL_REQUEST_PATH = /\/pull\/\w/;

/** What can be said of a link to a commit or a pull request. */
export const GITHUB_STATEMENTS: Rule<Found | undefined>[] = [
  {
    // CI passes on URL; the "build" check for URL is green; URL 的 CI 通过; URL passes CI
    pattern: `${CHECKS} (${PASSES} OF ${LINK} | OF ${LINK} ${PASSES})
      | ${LINK} (PLACE? POSSESSIVE? ${CHECKS} ${PASSES} | helpers PASS ${CHECKS})`,
    heeds: ["ALL"],
    mean(_, found, evidence): Meaning {
      const { items, isChoice } = found.values ?? {};
      if (isChoice || items?.some(({ form }) => form !== "quote")) return undefined;
      return onEachLink(found, { type: "ci_passed", names: items?.map(({ text }) => text) }, evidence);
    },
  },
  {
    // URL has been merged; the pull request at URL is still open
    pattern: `${LINK} helpers (NOT helpers)? (MERGED | STILL_OPEN)`,
    heeds: ["NOT"],
    mean(_, found, evidence): Meaning {
      const { MERGED, NOT, PULL_REQUEST, subjects } = found;
      // "The state is merged" is about a key's value, and "A or B is not merged" has two readings.
      if (!subjects?.items.every((link) => isPage(link, evidence)) || (NOT && subjects.items.length > 1)) {
        return undefined;
      }
      const fields = { expect: MERGED ? "merged" : "open", ...negated(NOT === true) };
      const meaning = onEachLink(found, { type: "pull_request_state", ...fields }, evidence);
      // "URL is open" could be about any site, so it needs the words "pull request" or a /pull/ URL.
      const isPullRequest =
        meaning && partsOf(meaning).every((part) => PULL_REQUEST_PATH.test(`${part.fields.url}`));
      return MERGED || PULL_REQUEST || isPullRequest ? meaning : undefined;
    },
  },
];

function onEachLink(found: Found, fields: Fields, evidence: Evidence): Meaning {
  return eachOf(found.subjects, found, (link) => onPage(link, fields, evidence));
}
