import { isJsonObject, type Json } from "../../lib/json.ts";
import { keysOf } from "../evidence/keys.ts";
import { faultsInOutput } from "./tests/log.ts";
import { rootOf } from "./xml.ts";

// Heuristics that recognize a test, coverage or lint report in a format that we can't parse.

export const JOBS = ["tests", "coverage", "lint"] as const;
export type ReportJob = (typeof JOBS)[number];

const DEEPEST = 8;

const XML: Record<ReportJob, RegExp> = {
  tests:
    /^<(?:[\w.:-]*(?:test|suite|failsafe)|robot\b|catch)|[<\s](?:fail(?:ed|ures?)(?:=["']|>)\d|(?:status|outcome|result)=["'](?:pass|fail))/i,
  coverage: /^<[\w.:-]*cover|\s\w*cover(?:age|ed)\w*=["']\d/i,
  lint: /^<(?:checkstyle|pmd|bugcollection|[\w-]*lint|issues)\b|\sseverity=["']/i,
};

const TEST_LIST =
  /^(?:\w*tests?(?:_?(?:cases|results|suites))?|suites?|specs|scenarios|steps|examples|assertions)$/i;
const RESULT_KEY = /^(?:status|outcome|result|state)$/i;
const RESULT_WORD = /^(?:pass|fail|success|error|broken)/i;
const COVERAGE_KEY =
  /^(?:(?:percent|lines?|statements?|branch(?:es)?)_?covered|covered_?(?:percent|lines|statements)|line_?(?:rate|coverage))$/i;
const RULE_KEY = /^(?:rule(?:_?id)?|check_?name|message-id|FromLinter)$/i;
const PLACE_KEY = /^(?:line(?:_?number)?|location|range|start|pos)$/i;

const COVERAGE_TEXT =
  /^(?:All files +\| +\d|TOTAL +\d+ +\d+ .*\d%|total:\s+\(statements\)\s|(?:Statements|Lines) *: +[\d.]+% \(| *lines\.{2,}: [\d.]+%|[\d.]+% coverage, \d+\/\d+ lines)/m;
const LINT_TEXT =
  /^(?:[✖×] )?[1-9]\d* problems? \([1-9]\d* errors?|^Found [1-9]\d* errors?\.|^\d+ files? inspected, [1-9]\d* offenses?/m;

/** What a text seems to report on. */
export function jobsLikeText(content: string): ReportJob[] {
  const root = rootOf(content);
  if (root && !/^(?:html|svg)$/i.test(root.name)) return JOBS.filter((job) => XML[job].test(root.opening));
  return [
    ...(faultsInOutput(content).faults.size > 0 ? (["tests"] as const) : []),
    ...(COVERAGE_TEXT.test(content) ? (["coverage"] as const) : []),
    ...(LINT_TEXT.test(content) ? (["lint"] as const) : []),
  ];
}

/** What a JSON list or object seems to report on. */
export function jobsLikeJson(value: Json): ReportJob[] {
  const jobs = new Set<ReportJob>();

  function visit(part: Json, depth: number, isInTests: boolean): void {
    if (typeof part !== "object" || part === null || depth > DEEPEST) return;
    if (!isJsonObject(part)) {
      for (const entry of part) visit(entry, depth + 1, isInTests);
      return;
    }
    const keys = keysOf(part);
    if (keys.some((key) => RULE_KEY.test(key)) && keys.some((key) => PLACE_KEY.test(key))) jobs.add("lint");
    for (const key of keys) {
      const inner = part[key] as Json;
      if (typeof inner === "number" && COVERAGE_KEY.test(key)) jobs.add("coverage");
      else if (typeof inner === "string") {
        if (isInTests && RESULT_KEY.test(key) && RESULT_WORD.test(inner)) jobs.add("tests");
      } else visit(inner, depth + 1, isInTests || TEST_LIST.test(key));
    }
  }

  visit(value, 0, false);
  return [...jobs];
}
