import type { Json, JsonObject } from "../lib/json.ts";
import { originOf } from "../lib/urls.ts";
import { Budget } from "./budget.ts";
import { readChange } from "./change/change.ts";
import { withNewBinding } from "./change/proof.ts";
import { isObserved, kindOf, singleChecks } from "./check.ts";
import { type Criterion, listCriteria, readCriteria } from "./criteria/read-criteria.ts";
import { Evidence } from "./evidence/evidence.ts";
import { markExpected } from "./inventory/expected.ts";
import type { Declarations } from "./inventory/roles.ts";
import { type Judged, judge } from "./judge.ts";
import { LIMITS } from "./limits.ts";
import type { Network } from "./observe/network.ts";
import { observe, type UrlRequest } from "./observe/observe.ts";

export const BASES = ["declared", "observed"] as const;
export const VERDICTS = ["pass", "fail"] as const;

/** A request that has been read and found well formed. Nothing has been fetched or judged. */
export interface Plan {
  /** The criteria as sent. A Markdown list sent as one string is split into its items. */
  list: Json[];
  criteria: Criterion[];
  evidence: Evidence;
}

export interface Result extends Judged {
  criterion: Criterion;
  basis: (typeof BASES)[number];
}

export interface CheckInput extends Declarations {
  criteria: Json;
  evidence?: JsonObject;
  change?: JsonObject;
}

/** Throws a `Refusal` if the criteria are malformed or past a limit. */
export function plan(
  request: CheckInput,
  { isTemplate = false, isOffline = false, budget = new Budget() } = {},
): Plan {
  const list = listCriteria(request.criteria, isOffline ? LIMITS.offlineCriteria : LIMITS.criteria);
  const evidence = new Evidence(request.evidence ?? {}, budget);
  evidence.declared = { roles: request.roles, unreadable: request.unreadable };
  evidence.isStillToCome = isTemplate;
  if (request.change) evidence.change = readChange(request.change);
  const read = readCriteria(list, evidence);
  // A failure that one criterion expects must not count against the others, so parse again if there is one.
  const criteria = markExpected(read, evidence) ? readCriteria(list, evidence) : read;
  // Keys that were only looked up while parsing sentences don't count as read by a check.
  evidence.readKeys.clear();
  return { list, criteria, evidence };
}

/** Observes, then judges: one result for each criterion, in order. */
export async function run({ criteria, evidence }: Plan, network: Network): Promise<Result[]> {
  const observations = await observe(criteria.filter(fetches).flatMap(urlRequests), network);
  const results: Result[] = [];
  for (const criterion of criteria) {
    if ("unreadable" in criterion) {
      results.push({
        criterion,
        basis: "declared",
        finding: criterion.unreadable,
        claim: (lang) => NOTHING_CHECKED[lang],
      });
    } else {
      const { check, notes } = criterion;
      const { finding: found, claim } = judge(check, { evidence, observations, notes });
      const finding = withNewBinding(found, results.length + 1, evidence.change);
      results.push({ claim, criterion, basis: isObserved(check) ? "observed" : "declared", finding });
    }
  }
  return results;
}

const NOTHING_CHECKED = {
  en: "nothing was checked: the sentence could not be read",
  zh: "未作检查：无法读懂这句话",
};

export function fetches(criterion: Criterion): boolean {
  return "check" in criterion && singleChecks(criterion.check).some(isObserved);
}

/** What a criterion needs fetched. */
export function urlRequests(criterion: Criterion): UrlRequest[] {
  if ("unreadable" in criterion) return [];
  return singleChecks(criterion.check).flatMap((check) =>
    !isObserved(check) || criterion.notes?.get(check)?.obstacle ? [] : (kindOf(check).request?.(check) ?? []),
  );
}

/** The distinct origins of a criterion's URLs, separated by spaces. */
export function originsOf(criterion: Criterion): string {
  return [...new Set(urlRequests(criterion).map(({ url }) => originOf(url)))].join(" ");
}
