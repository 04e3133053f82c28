import { text } from "../../../lib/text.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import type { Entry } from "../../inventory/entry.ts";
import { entriesOf, holdsReport } from "../../inventory/inventory.ts";
import { OTHER_COVERAGE, PLAIN_COVERAGE } from "../../inventory/key-names.ts";
import type { Unaccounted } from "../../inventory/unaccounted.ts";
import type { Name } from "../syntax/names.ts";
import { isAmong, isDeclaredUnreadable, restOfEvidence } from "./accounted.ts";
import type { Bound } from "./bounds.ts";
import { allOf, type Fields, type Meaning, type Part } from "./draft.ts";
import { checkOnKey, findKey, type Key, keyOf, missingEvidence } from "./keys.ts";

/** `coverage_min` only supports "at least", so "more than 80" becomes at least 80 plus this epsilon. */
const JUST_OVER = 1e-9;

type Checks = [Fields, ...Fields[]];

export function isCoverage(name: Name): boolean {
  return name.terms.findLast((term) => term !== "percent") === "coverage";
}

export function coverageIs(name: Name, bound: Bound, evidence: Evidence): Meaning {
  const checks = checksFor(bound);
  if (!checks) return undefined;
  const scope = name.terms.filter((term) => term !== "coverage" && !PLAIN_COVERAGE.has(term));
  const each = (keys: readonly Key[], metric?: "branch"): Part[] =>
    keys.flatMap((key) => checks.map((check) => checkOnKey(key, { ...check, metric })));
  const own = keyOf(name, evidence);
  const isSent = findKey(name, evidence) !== undefined;
  if (scope.some((term) => OTHER_COVERAGE.has(term))) {
    // Reports give only line and branch coverage. Any other metric needs a figure under its own key.
    const isFigure = own && !holdsReport("coverage", own.value, evidence);
    const reports = scope.join() === "branch" ? entriesOf("coverage", evidence).filter(isReport) : [];
    if (reports.length === 0) return isFigure ? allOf(each([own])) : undefined;
    const figures = isFigure && isSent ? each([own]) : [];
    return allOf([...figures, ...each(reports, "branch"), ...restOfCoverage([], checks, evidence)]);
  }
  if (own && isSent && name.isIdentifier) return allOf(each([own]));
  const reports = entriesOf("coverage", evidence).filter((entry) => isNamedFor(scope, entry));
  if (reports.length === 0 && scope.length > 0) return own && allOf(each([own]));
  const judged = reports.length > 0 ? each(reports) : [noReport(checks, evidence)];
  return allOf([...judged, ...restOfCoverage(scope, checks, evidence)]);
}

function isReport({ reports }: Entry): boolean {
  return reports.includes("coverage");
}

function isNamedFor(scope: readonly string[], { labels }: Entry): boolean {
  return scope.every((term) => labels.includes(term));
}

function restOfCoverage(scope: readonly string[], [fields]: Checks, evidence: Evidence): Part[] {
  const isJudged = isAmong(entriesOf("coverage", evidence));
  const leavesOut = (each: Unaccounted): boolean =>
    !isNamedFor(scope, each.entry) || (isJudged(each.entry) && !isDeclaredUnreadable(each));
  return restOfEvidence({ job: "coverage", fields, leavesOut }, evidence);
}

function noReport([fields]: Checks, evidence: Evidence): Part {
  const sample = '{"coverage": "<lcov.info>"}';
  return missingEvidence(
    { ...fields, path: "coverage" },
    text("coverage report", "覆盖率报告"),
    text(
      `Send lcov, Cobertura XML, an Istanbul summary or a percentage, as in ${sample}.`,
      `请提供 lcov、Cobertura XML、Istanbul 汇总或百分数，如 ${sample}。`,
    ),
    evidence,
  );
}

function checksFor({ op, amount, unit }: Bound): Checks | undefined {
  const min = Number(amount);
  // Without a percent sign, 0.8 may mean 80%.
  if (unit ? unit !== "percent" : min <= 1) return undefined;
  const reaches: Fields = { type: "coverage_min", min };
  const exceeds: Fields = { type: "coverage_min", min: min + JUST_OVER };
  const staysWithin: Fields = { ...exceeds, negate: true };
  if (op === "gte") return [reaches];
  if (op === "gt") return [exceeds];
  if (op === "lt") return [{ ...reaches, negate: true }];
  // Nothing exceeds 100%, so that half of a check could not fail.
  if (op === "eq") return min < 100 ? [reaches, staysWithin] : [reaches];
  return op === "lte" && min < 100 ? [staysWithin] : undefined;
}
