// Infers from a key's name whether its value may be a failure, and of which job.
import { rememberRecent } from "../../lib/remember-recent.ts";
import { setOf } from "../../lib/text.ts";
import { scriptOf } from "../sentences/words/command-lines.ts";
import { termsOf } from "../sentences/words/terms.ts";
import { type Job, jobOfTerm } from "./jobs.ts";

export interface KeyName {
  /** The subject words: `unit_test_log` gives ["unit", "test"]. */
  topic: readonly string[];
  /** The name marks some kind of output, as `test_log` does and `test` does not. */
  isOutput: boolean;
  /** The name marks text that a program printed or wrote, as `build_log` and `junit.xml` do. */
  isLog: boolean;
  isExitCode: boolean;
}

/** An entry of a list has no name. */
export const NO_NAME: KeyName = { topic: [], isOutput: false, isLog: false, isExitCode: false };

export const SUITES = setOf(
  "unit integration e2e smoke regression acceptance api ui functional contract browser",
);
/** Words that leave "coverage" meaning the line coverage of everything. */
export const PLAIN_COVERAGE = setOf("test code line total overall unit project percent");
/** Words that mark a figure as a threshold or an old value, not a current measurement. */
const UNMEASURED = setOf(
  "min minimum max target threshold under goal required expected previous old baseline",
);
/** Words that mark a figure as something other than the current line coverage. */
export const OTHER_COVERAGE = new Set([
  ...UNMEASURED,
  ...setOf("base branch function statement type doc docstring"),
]);

const OUTPUT = setOf("log result report output out stdout run summary xml json txt tap info exit status");
const REPORT_FILE = /\.(?:log|out|txt|xml|json|tap|info)(?:\.gz)?$/i;
const LOG = setOf("log output out stdout stderr");
/** Keys such as `new_tests` and `failed_tests` list tests, and are not reports. */
const LISTING = setOf(
  "new added changed modified removed deleted failed passed skipped num total number has",
);
const COUNTING = setOf("count num number total n");
const LONGEST_NAME = 200;

/** Cached, because the objects in a list repeat the same keys. */
export const readKeyName = rememberRecent(nameOf, { most: 200, longest: 40 });

function nameOf(key: string): KeyName {
  const isFile = REPORT_FILE.test(key.slice(-8));
  const terms = termsOf(key.slice(-LONGEST_NAME).replace(REPORT_FILE, ""));
  const topic = terms.filter((term) => !OUTPUT.has(term));
  const last = terms.at(-1) ?? "";
  const isOutput = isFile || topic.length < terms.length;
  return { topic, isOutput, isLog: isFile || LOG.has(last), isExitCode: last === "exit" };
}

/** The job of a result under this key: `eslint`, `npm_run_build` or `backend_tests`, but not `build_docs`. */
export function jobOfResultKey(name: KeyName): Job | undefined {
  if (namesTests(name)) return "tests";
  const [term = "", ...others] = scriptOf(name.topic.join(" ")).split(" ");
  return others.length === 0 ? jobOfTerm(term) : undefined;
}

/** Whether a key names a test run. One that ends in `unit` is more often a unit of measure. */
export function namesTests({ topic }: KeyName): boolean {
  const last = topic.at(-1) ?? "";
  return jobOfTerm(last) === "tests" && last !== "unit" && !topic.some((term) => LISTING.has(term));
}

export function namesCoverage({ topic }: KeyName, outerLabels: readonly string[]): boolean {
  const last = topic.findLast((term) => !PLAIN_COVERAGE.has(term)) ?? "";
  if (jobOfTerm(last) !== "coverage" || topic.some((term) => OTHER_COVERAGE.has(term))) return false;
  return !outerLabels.some((term) => UNMEASURED.has(term));
}

/** `failures`, `failed_suites`, `error_count` or `lint_errors`, but not `max_failures` or `error_code`. */
export function namesFailures({ topic }: KeyName): boolean {
  if (!topic.includes("failed") && !topic.includes("error")) return false;
  if (topic.some((term) => UNMEASURED.has(term))) return false;
  const isOfErrors = (term: string): boolean =>
    term === "error" || term === "type" || COUNTING.has(term) || jobOfTerm(term) !== undefined;
  return topic.includes("failed") || topic.every(isOfErrors);
}
