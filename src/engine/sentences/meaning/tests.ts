import { isJsonObject, type Json, stringifyJson } from "../../../lib/json.ts";
import { cut, text } from "../../../lib/text.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { isTestReport } from "../../reports/find.ts";
import type { Name } from "../syntax/names.ts";
import { termSet, termsOf } from "../words/terms.ts";
import { jobOf } from "./commands.ts";
import { allOf, anyOf, type Meaning, type Part } from "./draft.ts";
import { type Key, on, unsent } from "./keys.ts";
import { childrenOf, collect, type Entry, topicsOf, topLevel } from "./survey.ts";

export interface TestDemand {
  /** What the reports must be named for: `["e2e"]`. Empty for plain "tests". */
  scope: readonly string[];
  min?: number;
  noSkips?: boolean;
  name?: string;
}

export const SUITES = termSet(
  "unit integration e2e smoke regression acceptance api ui functional contract browser",
);
const REPORT = termSet("test junit pytest jest vitest mocha rspec playwright cypress e2e");
/** Every test includes these, so they narrow nothing. */
const EVERY = termSet("existing automated current project");
/** Keys such as `new_tests` and `failed_tests` list tests, and are not reports. */
const LISTING = termSet(
  "new added changed modified removed deleted failed passed skipped num total number has",
);

const ALLOW_SKIPS = text(
  'If tests may be skipped, leave out "all": "tests pass".',
  "如果允许跳过测试，请去掉“全部”“所有”“都”，写成“测试通过”。",
);

/** What narrows "tests" in a name, or undefined if the name is not of tests. */
export function scopeOf(name: Name, terms: readonly string[] = name.terms): string[] | undefined {
  if (terms.at(-1) !== "test" || name.isIdentifier) return undefined;
  const scope = terms.slice(0, -1).filter((term) => !EVERY.has(term));
  return name.isNoun || scope.every((term) => SUITES.has(term)) ? scope : undefined;
}

export async function testsPass(demand: TestDemand, evidence: Evidence): Promise<Meaning> {
  const reports = await reportsFor(demand.scope, evidence);
  if (reports.length === 0) return noReport(demand, evidence);
  if (demand.name !== undefined) return namedTestPasses(reports, demand);
  const { min = 1 } = demand;
  if (reports.length === 1) return passing(reports[0] as Entry, demand);
  const each = reports.map((report) => passing(report, { ...demand, min: undefined }));
  // Two reports may be of one run, so their counts are not added up.
  return allOf(min > 1 ? [...each, anyOf(reports.map((report) => passing(report, demand)))] : each);
}

export function passing(report: Key, { min, noSkips, name }: Omit<TestDemand, "scope">): Part {
  const part = on(report, { type: "tests_pass", min, max_skipped: noSkips ? 0 : undefined, name });
  const mentionsSkips = /skip|pending|ignored|todo|disabled|xfail/i.test(contentOf(report));
  return noSkips && mentionsSkips ? { ...part, note: { ...part.note, advice: ALLOW_SKIPS } } : part;
}

/** The test must pass wherever it ran, and need not be in the other reports. */
function namedTestPasses(reports: readonly Entry[], demand: TestDemand): Meaning {
  const letters = (words: string): string => words.replace(/&#?\w+;|\\.|[^\p{L}\p{N}]/gu, "");
  const wanted = letters(demand.name ?? "");
  const naming =
    reports.length === 1 ? [] : reports.filter((report) => letters(contentOf(report)).includes(wanted));
  return (naming.length > 0 ? allOf : anyOf)(
    (naming.length > 0 ? naming : reports).map((r) => passing(r, demand)),
  );
}

function contentOf({ value = null }: Key): string {
  return typeof value === "string" ? value : stringifyJson(value);
}

export async function reportsFor(scope: readonly string[], evidence: Evidence): Promise<Entry[]> {
  const reports = await evidence.once(findReports, evidence.root);
  const named = reports.filter((report) => scope.every((term) => labelsOf(report).includes(term)));
  if (named.length > 0 || scope.join() !== "unit") return named;
  // A report that names no suite is, by custom, of the unit tests.
  return reports.filter(
    (report) => !labelsOf(report).some((term) => SUITES.has(term) || /^(?:playwright|cypress)$/.test(term)),
  );
}

function labelsOf(report: Entry): string[] {
  return [...topicsOf(report), ...termsOf(cut(report.result?.command ?? "", 200))];
}

function findReports(_root: Json, evidence: Evidence): Promise<Entry[]> {
  return collect(topLevel(evidence), evidence, async (entry) => {
    if ((await isTestReport(entry.value, evidence)) || jobOf(entry.result?.command) === "test") return true;
    return isNamedAsReport(entry) && !(await holdsReport(entry, evidence));
  });
}

/** Such a value counts even in no known format, so that "3 failed" is never overlooked. */
function isNamedAsReport(entry: Entry): boolean {
  const { topic, value, parent, result, isOutput, isExitCode } = entry;
  if (parent && isNamedAsReport(parent)) return typeof value === "string" || result !== undefined;
  if (!REPORT.has(topic.at(-1) ?? "") || topic.some((term) => LISTING.has(term))) return false;
  if (typeof value === "number") return isExitCode && value !== 0;
  if (Array.isArray(value) && !isOutput)
    return value.some((item) => typeof item !== "string" || /\s/.test(item));
  return !parent || isOutput || result !== undefined;
}

async function holdsReport(entry: Entry, evidence: Evidence): Promise<boolean> {
  if (!isJsonObject(entry.value) && !Array.isArray(entry.value)) return false;
  const inside = await collect(childrenOf(entry, evidence), evidence, ({ value }) =>
    isTestReport(value, evidence),
  );
  return inside.length > 0;
}

function noReport({ scope, min, noSkips, name }: TestDemand, evidence: Evidence): Part {
  const path = [...scope, "test_log"].join("_").replace(/(?<=\p{Script=Han})_(?=\p{Script=Han})/gu, "");
  const sample = `{"${path}": "<output>"}`;
  return unsent(
    { type: "tests_pass", path, min, max_skipped: noSkips ? 0 : undefined, name },
    scope.length > 0 ? text("test report of that name", "该名称的测试报告") : text("test report", "测试报告"),
    text(
      `Run the tests and send the runner's whole output, JUnit XML or TAP, as in ${sample}.`,
      `请运行测试，并提供完整的输出、JUnit XML 或 TAP，如 ${sample}。`,
    ),
    evidence,
  );
}
