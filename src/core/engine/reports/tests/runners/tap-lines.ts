import type { Status, TestCase } from "../tally.ts";
import { isScriptName } from "./node-totals.ts";

export const VERSION = /^TAP version \d+$/;
export const PLAN = /^1\.\.(\d{1,9})(?: *#|$)/;
/** A test point, such as `not ok 2 - name`. At most one space follows "ok", unlike in Go's `ok  pkg`. */
export const POINT = /^(not )?ok(?: (?![\s|])|(?=-)|$)(?:(\d{1,9})(?: |(?=-)|$))?(?:- )?(.*)/;
const DIRECTIVE = /(?:^|[\s-])#\s*(?:skip|todo)/i;
/** Stricter than `DIRECTIVE`, so that a failing test with "#skip" in its title still fails. */
const STRICT_DIRECTIVE = /(?:^-?|\s)#\s+(?:skip|todo)\b/i;
export const OPENS_SUBTESTS = / # (?:time=\S{1,20}|SKIP|TODO) \{$/;
export const TOTAL = /^# (tests|pass|fail|cancelled|skipped|todo) +(\d{1,9})$/;
export const FAILURE_TOTAL = /^# (?:fail|cancelled) +[1-9]\d*$/;

/** node --test reports a suite or a file with no tests in it as a point that passed. Its YAML tells which. */
export function ranNoTest({ name }: TestCase, indent: number, yaml: string): boolean {
  return yaml === "type: 'suite'" || (indent === 2 && yaml.startsWith("duration_ms: ") && isScriptName(name));
}

export function statusOf(isNotOk: boolean, description: string): Status {
  if ((isNotOk ? STRICT_DIRECTIVE : DIRECTIVE).test(description)) return "skipped";
  return isNotOk ? "failed" : "passed";
}

/** A point's description, without its directive. */
export function nameOf(description: string): string {
  return description.split(/(?:^|\s)#\s/, 1)[0]?.replaceAll("\\#", "#") ?? "";
}
