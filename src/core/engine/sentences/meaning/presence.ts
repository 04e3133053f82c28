import { toNumber } from "../../../lib/fields.ts";
import { hasHan, setOf } from "../../../lib/text.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { SUITES } from "../../inventory/key-names.ts";
import type { Name } from "../syntax/names.ts";
import { isJob, resultsOfJob } from "./commands.ts";
import { allOf, type Meaning, NONE } from "./draft.ts";
import { noFindings } from "./findings.ts";
import { checkOnKey, findKey, findWords, keyOf } from "./keys.ts";
import { isOfRun, jobSucceeds } from "./runs.ts";
import { reportsFor } from "./test-reports.ts";
import { testsPass } from "./tests.ts";

const FAULTS = setOf("failed error skipped");
const UNWANTED = setOf("warning issue bug defect vulnerability violation alert retry todo");
const DOCUMENTS = setOf(
  "report log screenshot changelog readme doc documentation file note summary license artifact diff patch pdf video",
);
/** The job that reports each sort of error: "type errors" come from the type check. */
const JOB_OF_ERRORS: ReadonlyMap<string, string> = new Map(
  ["type", "typescript", "type,script", "ts"].map((language) => [language, "typecheck"]),
);

export function present(name: Name, evidence: Evidence): Meaning {
  const key = name.isClause ? undefined : keyOf(name, evidence);
  return key && checkOnKey(key, { type: "evidence_present" });
}

/**
 * Whether the name is of a document, for which "is available" or "is written" just means that it is present.
 */
export function isDocument(name: Name): boolean {
  return name.isIdentifier || DOCUMENTS.has(name.terms.at(-1) ?? "");
}

export function isUnwanted({ terms }: Name): boolean {
  return terms.some((term) => FAULTS.has(term) || UNWANTED.has(term));
}

export function empty(name: Name, evidence: Evidence): Meaning {
  const key = findKey(name, evidence);
  const isText = typeof key?.value === "string" && evidence.open(key.value) === key.value;
  if (key && (isText || key.value === null))
    return checkOnKey(key, { type: "evidence_present", negate: true });
  return none(name, evidence);
}

/** "No errors". A missing key doesn't count as zero, so it can never meet this. */
export function none(name: Name, evidence: Evidence): Meaning {
  const key = findKey(name, evidence);
  const shown = shownByRun(name, key !== undefined, evidence) ?? noFindings(name, key, evidence);
  if (!key) return shown ?? (isCountable(name, evidence) ? checkOnKey({ path: name.text }, NONE) : undefined);
  const value = key.value ?? null;
  if (isOfRun(value, evidence) && toNumber(value) === undefined) return shown;
  return shown ? allOf([checkOnKey(key, NONE), shown]) : checkOnKey(key, NONE);
}

/**
 * Whether to ask for a missing key. Asking for "production behavior changes" would just invite an empty list.
 */
function isCountable(name: Name, evidence: Evidence): boolean {
  // A Chinese word is mostly two characters, each of which is a term.
  const isOneWord = name.terms.length <= (hasHan(name.text) ? 2 : 1) && name.terms[0] !== "change";
  const isThing = name.isIdentifier || isOneWord || isUnwanted(name) || isDocument(name);
  return name.isNoun && (isThing || evidence.isStillToCome);
}

/**
 * "No failing tests" and "no lint errors" are judged on a run's result, as well as on any key of that name.
 */
function shownByRun(name: Name, hasKey: boolean, evidence: Evidence): Meaning {
  const terms = name.terms.filter((term) => term !== "的");
  const [fault, ...more] = terms.filter((term) => FAULTS.has(term));
  if (!fault || more.length > 0) return undefined;
  const topic = terms.filter((term) => term !== fault);
  const scope = topic.filter((term) => term !== "test");
  if (topic.includes("test") && scope.every((term) => SUITES.has(term))) {
    if (hasKey && reportsFor(scope, evidence).length === 0) return undefined;
    return testsPass({ scope, noSkips: fault === "skipped" }, evidence);
  }
  const job = JOB_OF_ERRORS.get(topic.join()) ?? topic.join();
  if (fault === "skipped" || !isJob([job])) return undefined;
  const isUnsent = resultsOfJob([job], evidence).length === 0;
  return isUnsent && (hasKey || findWords([job], evidence)) ? undefined : jobSucceeds(job, evidence);
}
