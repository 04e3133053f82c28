// Finds the results that a command line, a tool's name or a job's name stands for.
import { type JsonObject, ownValue } from "../../../lib/json.ts";
import { cut, setOf } from "../../../lib/text.ts";
import { commandResult, toExitCode } from "../../evidence/command.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { isOverruled } from "../../inventory/classify-result.ts";
import type { Entry } from "../../inventory/entry.ts";
import { entriesOf, inventoryOf } from "../../inventory/inventory.ts";
import { type Job, jobOfTerm } from "../../inventory/jobs.ts";
import { isCheck, readLine } from "../../inventory/shell/line.ts";
import type { Name } from "../syntax/names.ts";
import { canonical, scriptOf } from "../words/command-lines.ts";
import { termsOf } from "../words/terms.ts";
import { findKey, type Key } from "./keys.ts";

/** The words for a job itself, as opposed to one of its tools. */
const JOB_WORDS = setOf("test lint typecheck build format");
const PIPELINES = setOf("ci pipeline check");
const LONGEST_COMMAND = 2_000;

export function isJob([term = "", ...others]: readonly string[]): boolean {
  return others.length === 0 && (PIPELINES.has(term) || (jobOfTerm(term) ?? "coverage") !== "coverage");
}

/**
 * The job for a word such as "lint", which covers every linter. Undefined for a tool's name, such as "ruff".
 */
export function wholeJobOf(terms: readonly string[]): Job | undefined {
  return JOB_WORDS.has(terms.join()) ? jobOfTerm(terms.join()) : undefined;
}

/** The job of the first step in a command line that is a known check. */
export function jobOfLine(line: string, evidence: Evidence): Job | undefined {
  return readLine(line, evidence).find(isCheck)?.does[0];
}

/** Every result of the command that a name stands for. Undefined if it doesn't look like a command's name. */
export function resultsOf(name: Name, evidence: Evidence): Key[] | undefined {
  const key = findKey(name, evidence);
  if (key?.rivals) return [key];
  const isLine = name.isCommandLine;
  // A key in quotes is that key and no other.
  const isOwnKey = name.isQuoted && !isLine && commandResult(key?.value ?? null, evidence) !== undefined;
  const found = isOwnKey ? [] : isLine ? resultsOfLine(name, evidence) : resultsOfJob(name.terms, evidence);
  if (key && !found.some(({ path }) => path === key.path)) {
    const ran = commandResult(key.value ?? null, evidence)?.command;
    if (ran !== undefined && (isLine || isAnotherJob(ran, name.terms, evidence))) return found;
    const isResult = ran !== undefined || toExitCode(key.value ?? null) !== undefined;
    if (isResult || !found.some((result) => isLine || isNamedAfter(result, name))) return [key, ...found];
  }
  return found.length > 0 || isLine || name.isIdentifier || isJob(name.terms) ? found : undefined;
}

/**
 * Whether a result's path has every term of the name: `lint_exit_code` belongs to "lint", but `ruff` may not.
 */
function isNamedAfter(result: Key, name: Name): boolean {
  const inPath = termsOf(result.path);
  return name.terms.every((term) => inPath.includes(term));
}

function resultsOfLine({ text: line, isQuoted }: Name, evidence: Evidence): Key[] {
  const script = scriptOf(line);
  // Without quotes, the words after a tool may not be its arguments.
  const tool = (isQuoted && toolOf(script)) || line;
  const names = [line, script, script.replace(/ (?:-\S*|\.)(?= |$)/g, ""), tool].map((each) =>
    termsOf(each).join(),
  );
  const results = allResults(evidence).filter(({ result, topic }) =>
    result?.command === undefined ? names.includes(topic.join()) : isSameLine(result.command, line),
  );
  const value = results.length === 0 ? ownValue(evidence.root as JsonObject, script) : undefined;
  return value === undefined || commandResult(value, evidence) ? results : [{ path: script, value }];
}

export function isSameLine(ran: string, asked: string): boolean {
  return canonical(cut(ran, LONGEST_COMMAND)) === canonical(asked);
}

/**
 * `resultsOf`, plus lines that run the command but hide its exit code, such as `npm test | tail` for `npm
 * test`.
 */
export function runsOf(name: Name, evidence: Evidence): Key[] | undefined {
  const results = resultsOf(name, evidence);
  if (!results || !name.isCommandLine) return results;
  const wrapped = allResults(evidence).filter(({ path, result }) => {
    const [first] = readLine(result?.command ?? "", evidence);
    const isNew = results.every((other) => other.path !== path);
    return first?.hiddenBy && isSameLine(first.source ?? "", name.text) && isNew;
  });
  return [...results, ...wrapped];
}

/** `mypy` for `mypy src`. The `build` of `make build test` is not a tool, and says nothing of the rest. */
function toolOf(script: string): string | undefined {
  const [first = ""] = script.split(" ");
  const isTool = (jobOfTerm(first) ?? "other") !== "other" && !JOB_WORDS.has(first);
  return isTool && !/[&|;]/.test(script) ? first : undefined;
}

/** The results and reports of a job, or the results of a tool or script of that name. */
export function resultsOfJob(terms: readonly string[], evidence: Evidence): Entry[] {
  const job = wholeJobOf(terms);
  if (job) return entriesOf(job, evidence);
  const wanted = terms.join();
  return allResults(evidence).filter(({ result, topic }) => {
    const ran = result?.command;
    if (ran === undefined)
      return [topic, termsOf(scriptOf(topic.join(" ")))].some((key) => key.join() === wanted);
    if (isAnotherJob(ran, terms, evidence)) return false;
    const steps = readLine(ran, evidence).filter(({ sort }) => sort === "program");
    return (
      topic.join() === wanted ||
      ran.trim() === wanted ||
      steps.some(({ source = "" }) => isRunOf(source, wanted))
    );
  });
}

/** `eslint src` is a run of eslint, but `deploy:docs` is not the deploy. */
function isRunOf(command: string, name: string): boolean {
  const terms = termsOf(scriptOf(cut(command, 200)));
  return terms.join() === name || (terms[0] === name && (jobOfTerm(name) ?? "other") !== "other");
}

function isAnotherJob(ran: string, [term = ""]: readonly string[], evidence: Evidence): boolean {
  const named = jobOfTerm(term);
  return named !== undefined && named !== "other" && isOverruled(named, readLine(ran, evidence));
}

function allResults(evidence: Evidence): Entry[] {
  return inventoryOf(evidence).filter(({ result }) => result);
}
