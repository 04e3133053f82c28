import type { Evidence } from "../../evidence/evidence.ts";
import { isTestReport } from "../../reports/find.ts";
import type { Name } from "../syntax/names.ts";
import { termsOf } from "../words/terms.ts";
import { jobOf, onResults, resultsOf, resultsOfJob } from "./commands.ts";
import { allOf, type Meaning, negated } from "./draft.ts";
import { on } from "./keys.ts";
import { passing, reportsFor, SUITES, scopeOf, testsPass } from "./tests.ts";

/** "Tests pass", "the build succeeds", "`npm test` passes". */
export async function passes(name: Name, noSkips: boolean, evidence: Evidence): Promise<Meaning> {
  // "Unit" in "unit and e2e tests" shares the last word.
  const scope = scopeOf(name, SUITES.has(name.terms.join()) ? [...name.terms, "test"] : name.terms);
  if (scope && !/^(?:npm|pnpm|yarn|bun|make|cargo|go|mvn|gradle|dotnet) /.test(name.text))
    return testsPass({ scope, noSkips }, evidence);
  const results = await resultsOf(name, evidence);
  if (!results) return undefined;
  if (results.length === 0) return (await logOf(name, noSkips, evidence)) ?? exits(name, 0, false, evidence);
  const meanings: Meaning[] = [];
  for (const result of results) {
    const isReport = await isTestReport(result.value ?? null, evidence);
    meanings.push(isReport ? passing(result, { noSkips }) : on(result, { type: "exit_code" }));
  }
  return allOf(meanings);
}

/** A test command's output sent as plain text, under a key such as `test_log` for `npm test`. */
async function logOf(name: Name, noSkips: boolean, evidence: Evidence): Promise<Meaning> {
  if (jobOf(name.text) !== "test") return undefined;
  const last = termsOf(name.text).at(-1);
  const reports = await reportsFor([], evidence);
  const logs = reports.filter(({ topic, result }) => !result && topic.join() === last);
  return allOf(logs.map((log) => passing(log, { noSkips })));
}

export async function exits(
  name: Name,
  code: number,
  isNegated: boolean,
  evidence: Evidence,
): Promise<Meaning> {
  const results = await resultsOf(name, evidence);
  return (
    results &&
    onResults(results, name.text, { type: "exit_code", expect: code, ...negated(isNegated) }, evidence)
  );
}

/** "The project builds". */
export async function jobSucceeds(job: string, evidence: Evidence): Promise<Meaning> {
  return onResults(await resultsOfJob([job], evidence), job, { type: "exit_code" }, evidence);
}
