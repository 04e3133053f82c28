// Heuristics that spot a failure in values that no report parser recognises.
import { isJsonObject, type Json, ownValue } from "../../lib/json.ts";
import { toExitCode } from "../evidence/command.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { keysOf } from "../evidence/keys.ts";
import { isMeantAsJson } from "../evidence/values.ts";
import { decodedText } from "../reports/decode.ts";
import type { Job } from "./jobs.ts";

/** Type errors, as tsc, mypy and Pyright print them. */
const TYPE_ERRORS =
  /\berror TS\d+: |^Found [1-9]\d* errors? in \d+ files? \(|^[1-9]\d* errors?, \d+ warnings?, \d+ info/m;
/** Fields that reveal which job's report some unparseable JSON was. */
const BROKEN_JSON: readonly [Job, RegExp][] = [
  ["tests", /"(?:status|outcome|result|state)": ?"(?:fail|broken)/i],
  ["coverage", /"(?:\w+_?covered|covered_?\w+|line_?rate)": ?\d/i],
  ["lint", /"(?:rule_?id|check_?name|message-id|FromLinter)": ?"/i],
];
const RUN_FIELDS = ["command", "cmd", "stdout", "stderr", "output"];
const STATUS_FIELDS = ["code", "status", "rc"];
/** Set on the result of a command that was stopped, and so has no exit code. */
const STOPPED_FIELD = /^(?:signal|killed|timed_?out|interrupted)$/i;
const FAILED_EXIT_IN_JSON = /"(?:exit_?code|returncode)" ?: ?"?-?[1-9]/i;

/** The jobs that a text may show failing: it has type errors, or is truncated or concatenated report JSON. */
export function failuresInText(content: string, evidence: Evidence): Job[] {
  const jobs: Job[] = content.includes(" error") && TYPE_ERRORS.test(content) ? ["typecheck"] : [];
  if (!isMeantAsJson(evidence.open(content))) return jobs;
  return [...jobs, ...BROKEN_JSON.filter(([, sign]) => sign.test(content)).map(([job]) => job)];
}

/**
 * Whether a value looks like a failed command's result with unknown field names, or in JSON that doesn't
 * parse.
 */
export function isUnreadResult(value: Json, evidence: Evidence): boolean {
  const opened = evidence.open(decodedText(value, evidence) ?? value);
  if (isMeantAsJson(opened)) return FAILED_EXIT_IN_JSON.test(opened);
  if (!isJsonObject(opened) || !RUN_FIELDS.some((field) => Object.hasOwn(opened, field))) return false;
  // 200 is an HTTP success, not an exit code.
  const isFailure = (status: Json = null): boolean =>
    ![undefined, 0, 200].includes(toExitCode(status)) ||
    /^(?:fail|error)/i.test(typeof status === "string" ? status : "");
  return (
    STATUS_FIELDS.some((field) => isFailure(ownValue(opened, field))) ||
    keysOf(opened).some((field) => STOPPED_FIELD.test(field) && opened[field]) ||
    opened.success === false ||
    opened.ok === false
  );
}
