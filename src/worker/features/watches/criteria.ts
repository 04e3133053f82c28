import { Refusal } from "../../../core/codes/refusal.ts";
import { invalid } from "../../../core/codes/validate.ts";
import { type Check, isObserved } from "../../../core/engine/check.ts";
import { fixFor } from "../../../core/engine/combine.ts";
import type { Criterion } from "../../../core/engine/criteria/read-criteria.ts";
import { LIMITS } from "../../../core/engine/limits.ts";
import { type Plan, plan, urlRequests } from "../../../core/engine/run.ts";
import { type Json, stringifyJson } from "../../../core/lib/json.ts";
import { parseOwnJson } from "../../../core/lib/parse-json.ts";
import { cut, text } from "../../../core/lib/text.ts";
import { maskUrl } from "../../../core/lib/urls.ts";
import type { Target, WatchRow } from "./store.ts";

const EXAMPLE = { type: "url_status", url: "https://example.com", expect: 200 };

/** Parses criteria into checks. A watch stores the checks, so a change to the grammar can't alter it. */
export function readChecks(sent: Json): Check[] {
  return plan({ criteria: sent }).criteria.map(observedCheck);
}

/** The columns to store for these checks. Refuses them if they exceed the limits of one check request. */
export function criteriaColumns(checks: readonly Check[]): Pick<WatchRow, "checks" | "targets" | "fetches"> {
  const stored = stringifyJson(checks);
  const { criteria } = planStored(stored);
  const fetches = criteria.flatMap(urlRequests).map(({ url, call, render }) => [url, call, render]);
  return {
    checks: stored,
    targets: JSON.stringify(criteria.map(targetOf)),
    fetches: new Set(fetches.map((fetch) => JSON.stringify(fetch))).size,
  };
}

export function planStored(checks: string): Plan {
  return plan({ criteria: parseOwnJson<Json>(checks) });
}

/** The URLs as they may be published, separated by spaces. */
export function addressOf(urls: readonly string[]): string {
  return cut([...new Set(urls.map(maskUrl))].join(" "), LIMITS.shownCharacters);
}

function targetOf(criterion: Criterion): Target {
  const urls = urlRequests(criterion).map(({ url }) => url);
  return { kind: observedCheck(criterion).type, address: addressOf(urls) };
}

function observedCheck(criterion: Criterion): Check {
  const place = { code: "invalid_criterion", path: criterion.path } as const;
  if ("unreadable" in criterion) {
    const { unreadable } = criterion;
    throw new Refusal(place.code, { ...place, message: unreadable.missing, next: [fixFor(unreadable)] });
  }
  const { check, notes } = criterion;
  if (isObserved(check) && ![...(notes?.values() ?? [])].some(({ obstacle }) => obstacle)) return check;
  throw invalid(
    { ...place, example: EXAMPLE },
    text(
      "needs evidence, and a watch has none: it can only check what is fetched from a full URL.",
      "需要证据，而监控没有证据：它只能检查从完整网址获取到的内容。",
    ),
  );
}
