import type { Json } from "../../../lib/json.ts";
import { commandResult, toExitCode } from "../../evidence/command.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { holdsReport } from "../../inventory/inventory.ts";
import { type Job, jobOfTerm } from "../../inventory/jobs.ts";
import { SUITES } from "../../inventory/key-names.ts";
import type { Unaccounted } from "../../inventory/unaccounted.ts";
import type { Name } from "../syntax/names.ts";
import { termsOf } from "../words/terms.ts";
import { isAmong, isDeclaredUnreadable, restOfEvidence } from "./accounted.ts";
import { isJob, isSameLine, jobOfLine, resultsOfJob, runsOf, wholeJobOf } from "./commands.ts";
import { allOf, blocked, type Fields, type Meaning, negated, type Part } from "./draft.ts";
import { type Asked, hiddenExitCode, noResult, onResult } from "./exit-codes.ts";
import { checkOnKey, findKey, type Key } from "./keys.ts";
import { namedTestPasses } from "./named-test.ts";
import { reportsFor } from "./test-reports.ts";
import { admittedFailures, passing, scopeOf, testsPass } from "./tests.ts";

const TEST_FUNCTION = /^(?:test_|Test[A-Z])|::test/;
const EXITS_WITH_0: Fields = { type: "exit_code" };

/** Whether a name is of something that is run, whatever the evidence holds. */
export function isRun(name: Name): boolean {
  return name.isCommandLine || isJob(name.terms) || scopeOf(name) !== undefined;
}

/** "Tests pass", "the build succeeds", "`npm test` passes". */
export function passes(name: Name, noSkips: boolean, evidence: Evidence): Meaning {
  // In "unit and e2e tests", "unit" means unit tests.
  const scope = scopeOf(name, SUITES.has(name.terms.join()) ? [...name.terms, "test"] : name.terms);
  if (scope) return testsPass({ scope, noSkips }, evidence);
  const results = runsOf(name, evidence);
  if (!results) return undefined;
  if (results.length === 0)
    return passesWithoutResult(name, noSkips, evidence) ?? exits(name, 0, false, evidence);
  const own = results.map((result) =>
    isOutcome(result, name, evidence) ? succeeded(result, askedBy(name), noSkips, evidence) : undefined,
  );
  return allOf([...own, ...(name.isQuoted ? [] : restOfJob(wholeJobOf(name.terms), results, evidence))]);
}

/** "The project builds", "no lint errors". */
export function jobSucceeds(word: string, evidence: Evidence): Meaning {
  if (word === "test") return testsPass({ scope: [] }, evidence);
  const results = resultsOfJob([word], evidence);
  if (results.length === 0) return noResult(word, EXITS_WITH_0, evidence);
  const own = results.map((result) => succeeded(result, { job: jobOfTerm(word) }, false, evidence));
  return allOf([...own, ...restOfJob(wholeJobOf([word]), results, evidence)]);
}

/** Extra checks for evidence, other than the job's own results, that may show the job failing. */
export function restOfJob(job: Job | undefined, results: readonly Key[], evidence: Evidence): Part[] {
  if (!job) return [];
  const isJudged = isAmong(results);
  // An exit code of 0 does not outweigh errors that the same command printed.
  const printsErrors = ({ entry, doubt }: Unaccounted): boolean =>
    doubt.cause === "unknown_format" && entry.result?.exitCode === 0;
  const isByExitCode = isAmong(
    results.filter(
      ({ value = null }) => commandResult(value, evidence) && !holdsReport("lint", value, evidence),
    ),
  );
  // An exit code is still reliable when the output that came with it is too long or binary.
  const lacksOnlyOutput = ({ entry, doubt: { cause } }: Unaccounted): boolean =>
    (cause === "too_long" || cause === "not_text") && isByExitCode(entry);
  const leavesOut = (each: Unaccounted): boolean =>
    isJudged(each.entry) && !printsErrors(each) && (!isDeclaredUnreadable(each) || lacksOnlyOutput(each));
  return restOfEvidence({ job, fields: EXITS_WITH_0, leavesOut }, evidence);
}

/**
 * "The tests in test_log pass". The key must hold a report, since "the tests in CI" names a place, not a key.
 */
export function reportPasses(name: Name, noSkips: boolean, evidence: Evidence): Meaning {
  const key = findKey(name, evidence);
  return key && holdsReport("tests", key.value, evidence) ? passing(key, { noSkips }) : undefined;
}

function askedBy(name: Name): Asked {
  if (name.isCommandLine) return { line: name.text };
  return { job: name.terms.length === 1 ? jobOfTerm(name.terms.join()) : undefined };
}

/** Whether a value is a command's result, a test report or a lint report. */
export function isOfRun(value: Json, evidence: Evidence): boolean {
  return (
    Boolean(commandResult(value, evidence)) ||
    holdsReport("tests", value, evidence) ||
    holdsReport("lint", value, evidence)
  );
}

/** Whether a value under that name tells how a run ended. */
function isOutcome({ path, value = null, rivals }: Key, name: Name, evidence: Evidence): boolean {
  if (toExitCode(value) !== undefined) {
    // "Login succeeds" describes behaviour, even where there is a key called login, and even if it is 0.
    if (!isRun(name) && termsOf(path).at(-1) !== "exit") return false;
    // A number under a plural key, as in `{"migrations": 0}`, is a count and not an exit code.
    return name.isCommandLine || !/[^u]s$/.test(path);
  }
  return isOfRun(value, evidence) || Boolean(rivals) || name.isIdentifier || isRun(name);
}

/**
 * Checks that one result is a success: by the report that it holds, if any, and otherwise by its exit code.
 */
function succeeded(result: Key, asked: Asked, noSkips: boolean, evidence: Evidence): Meaning {
  const { value = null } = result;
  const ran = commandResult(value, evidence);
  const reported = REPORTED.find(
    (job) => (!ran || (asked.job ?? job) === job) && holdsReport(job, value, evidence),
  );
  if (!reported) {
    // "deploy.status is not failed" is better read as an equality.
    const isGuess = !ran && toExitCode(value) === undefined;
    return { ...onResult(result, asked, EXITS_WITH_0, evidence), isGuess };
  }
  const report =
    reported === "tests" ? passing(result, { noSkips }) : checkOnKey(result, { type: "findings_max" });
  const obstacle = hiddenExitCode(result, { ...asked, reported }, evidence);
  if (obstacle) return allOf([report, blocked(checkOnKey(result, EXITS_WITH_0), obstacle)]);
  return reported === "lint" && ran ? allOf([report, checkOnKey(result, EXITS_WITH_0)]) : report;
}

const REPORTED = ["tests", "lint"] as const;

function passesWithoutResult(name: Name, noSkips: boolean, evidence: Evidence): Meaning {
  const jobs = name.text.split("/").map(termsOf);
  if (jobs.length > 1 && jobs.every(isJob))
    return allOf(jobs.map((job) => jobSucceeds(job.join(), evidence)));
  if (
    TEST_FUNCTION.test(name.text) &&
    !/_(?:log|report|results?|output)$/.test(name.text) &&
    !findKey(name, evidence)
  )
    return namedTestPasses(name.text, evidence);
  if (jobOfLine(name.text, evidence) !== "tests") return undefined;
  // A test command's output may be sent as plain text, under a key such as `test_log` for `npm test`.
  const script = name.terms.at(-1);
  const logs = reportsFor([], evidence).filter(({ topic, result }) => !result && topic.join() === script);
  const parts = logs.map((log) => passing(log, { noSkips }));
  return parts.length > 0 ? allOf([...parts, ...admittedFailures(evidence)]) : undefined;
}

/** "The build exits with 2". */
export function exits(name: Name, expect: number, isNegated: boolean, evidence: Evidence): Meaning {
  const fields: Fields = { type: "exit_code", expect, ...negated(isNegated) };
  const results = runsOf(name, evidence);
  if (!results?.length) return results && noResult(name.text, fields, evidence);
  const own = results.map((result) => {
    const ran = commandResult(result.value ?? null, evidence)?.command ?? name.text;
    // If the sentence quotes the exact line that ran, its exit code is taken literally, even if it hides a
    // failure.
    const isLiteral = name.isCommandLine && isSameLine(ran, name.text);
    return isLiteral ? checkOnKey(result, fields) : onResult(result, askedBy(name), fields, evidence);
  });
  const isSuccess = expect === 0 && !isNegated && !name.isQuoted;
  return allOf([...own, ...(isSuccess ? restOfJob(wholeJobOf(name.terms), results, evidence) : [])]);
}
