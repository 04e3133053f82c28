import { toNumber } from "../../lib/fields.ts";
import { isJsonObject, type Json } from "../../lib/json.ts";
import { isNotText } from "../evidence/bytes.ts";
import { type CommandResult, commandResult, toExitCode } from "../evidence/command.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { sizeOf } from "../evidence/values.ts";
import { decodedText } from "../reports/decode.ts";
import { classifyResult, jobsInDoubt } from "./classify-result.ts";
import type { Doubt, Entry } from "./entry.ts";
import { type Job, jobsOfTerms } from "./jobs.ts";
import { type KeyName, namesCoverage, namesFailures } from "./key-names.ts";
import { reportsIn } from "./reports-in.ts";
import { failuresInText, isUnreadResult } from "./signs.ts";

export type Classified = Pick<Entry, "jobs" | "reports" | "doubts" | "result">;

/** Where a value is: under which key, and inside which others. */
export interface Position {
  name: KeyName;
  outerLabels: readonly string[];
  isTopLevel: boolean;
}

/** Classifies one value, without descending into it. Undefined for plain data. */
export function classifyValue(value: Json, position: Position, evidence: Evidence): Classified | undefined {
  const { name, outerLabels } = position;
  const result = commandResult(value, evidence) ?? bareExitCode(value, name);
  const found = typeof value === "string" || isJsonObject(value) ? reportsIn(value, evidence) : [];
  const reports = found.filter(({ isReadable }) => isReadable).map(({ job }) => job);
  const unread: Job[] = found.filter(({ isReadable }) => !isReadable).map(({ job }) => job);
  const content = result?.output ?? decodedText(value, evidence);
  if (content && reports.length === 0) unread.push(...failuresInText(content, evidence));
  if (result) {
    const seen = { labels: [...outerLabels, ...name.topic], reports, unread };
    return { result, reports, ...classifyResult(result, name, seen, evidence) };
  }
  const doubts: Doubt[] = unread.length > 0 ? [{ cause: "unknown_format", jobs: unread }] : [];
  const jobs: Job[] = reports.length === 0 && isCoverageFigure(value, position) ? ["coverage"] : [...reports];
  const doubt = found.length === 0 && doubtOf(value, position, evidence);
  if (doubt) doubts.push(doubt);
  return jobs.length > 0 || doubts.length > 0 ? { jobs, reports, doubts } : undefined;
}

function bareExitCode(value: Json, { isExitCode }: KeyName): CommandResult | undefined {
  const exitCode = isExitCode ? toExitCode(value) : undefined;
  return exitCode !== undefined || (isExitCode && value === null) ? { exitCode, isBare: true } : undefined;
}

/** Below the top level, non-numeric text under a key like `coverage` is more likely a package.json script. */
function isCoverageFigure(value: Json, { name, outerLabels, isTopLevel }: Position): boolean {
  const isOtherText = !isTopLevel && typeof value === "string" && !/^[\d.]+%?$/.test(value);
  return !isOtherText && namesCoverage(name, outerLabels);
}

function doubtOf(value: Json, position: Position, evidence: Evidence): Doubt | undefined {
  const { name, outerLabels, isTopLevel } = position;
  const labels = (): string[] => [...outerLabels, ...name.topic];
  if (isUnreadResult(value, evidence)) return { cause: "failed", jobs: jobsInDoubt([], labels()) };
  if (name.isLog && isNotText(value, evidence)) return { cause: "not_text", jobs: jobsInDoubt([], labels()) };
  if (!admitsFailure(value, name, evidence)) return undefined;
  const jobs = jobsOfTerms(labels());
  // Below the top level, a failure count could be about anything, so it matters only if a key names a job.
  if (jobs.length > 0) return { cause: "failure_count", jobs };
  return isTopLevel ? { cause: "failure_count" } : undefined;
}

/** `failed: 3`, `failed_tests: ["a"]`, `failed: true` or `tests_passed: false`. */
function admitsFailure(value: Json, name: KeyName, evidence: Evidence): boolean {
  if (value === false) return name.topic.includes("passed");
  if (!namesFailures(name)) return false;
  const count = toNumber(value) ?? sizeOf(value, evidence)?.amount ?? 0;
  return value === true || count >= 1;
}
