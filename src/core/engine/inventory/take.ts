import { isJsonObject, type Json, type JsonObject, ownValue } from "../../lib/json.ts";
import { commandResult, RESULT_FIELDS } from "../evidence/command.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { keysOf } from "../evidence/keys.ts";
import { looksLikeJson } from "../evidence/values.ts";
import { decodedText } from "../reports/decode.ts";
import { type Classified, classifyValue } from "./classify-value.ts";
import { withRole } from "./declared.ts";
import type { Entry } from "./entry.ts";
import { type KeyName, NO_NAME, namesTests, readKeyName, SUITES } from "./key-names.ts";
import type { Role } from "./roles.ts";

const VALUE_COST = 60;
const KEY_CHARACTER_COST = 5;
const ENTRY_COST = 5_000;

/** A list or an object whose values are being classified. */
interface Holder {
  /** Its path followed by a dot. Empty for the root. */
  prefix: string;
  name: KeyName;
  labels: readonly string[];
  role?: Role;
  isNamedAsTests?: boolean;
}

/** Classifies every value of the evidence, at any depth, and returns those that are not plain data. */
export function takeEntries(evidence: Evidence): Entry[] {
  return entriesIn(evidence.root, { prefix: "", name: NO_NAME, labels: [] }, evidence);
}

function entriesIn(
  container: Json,
  holder: Holder,
  evidence: Evidence,
  isWanted?: (key: string, value: Json) => boolean,
): Entry[] {
  const entries: Entry[] = [];
  const keys = Array.isArray(container) ? container.keys() : isJsonObject(container) ? keysOf(container) : [];
  for (const key of keys) {
    const value = (container as JsonObject)[key] as Json;
    if (isWanted?.(`${key}`, value) === false) continue;
    for (const entry of entriesAt(key, value, holder, evidence)) entries.push(entry);
  }
  return entries;
}

function entriesAt(key: string | number, value: Json, holder: Holder, evidence: Evidence): Entry[] {
  evidence.budget.spend(VALUE_COST + (typeof key === "string" ? KEY_CHARACTER_COST * key.length : 0));
  const own = typeof key === "string" ? readKeyName(key) : NO_NAME;
  // The values inside `exit_codes: {"backend": 1}` are exit codes too.
  const name = holder.name.isExitCode ? { ...own, isExitCode: true } : own;
  const path = `${holder.prefix}${key}`;
  const ownRole = ownValue(evidence.declared.roles ?? {}, path) as Role | undefined;
  const position = { name, outerLabels: holder.labels, isTopLevel: !holder.prefix };
  const sorted = classifyValue(value, position, evidence);
  const isNamedAsTests = !sorted?.result && isTestReportByName(value, name, holder);
  const mayHoldValues = (typeof value === "object" && value !== null) || looksLikeJson(value);
  if (!sorted && !ownRole && !isNamedAsTests && !mayHoldValues) return [];

  const [role, labels] = [ownRole ?? holder.role, [...holder.labels, ...name.topic]];
  const inner = entriesInside(
    value,
    sorted,
    { prefix: `${path}.`, name, labels, role, isNamedAsTests },
    evidence,
  );
  const items = Array.isArray(evidence.open(value)) ? inner.filter((entry) => isItemOf(path, entry)) : [];
  const isReportList = areOneReport(items);
  // A value named for a job is judged as that job even in an unknown format, so `test_log: "crashed"` isn't
  // missed.
  const namedJob = ownRole ?? (isNamedAsTests ? "tests" : "data");
  const isJobByName = namedJob !== "data" && !inner.some(({ jobs }) => jobs.includes(namedJob));
  const classified =
    sorted?.jobs.length === 0 && !sorted.result && inner.some(isReport)
      ? classifyValue(withoutReports(value, path, inner, evidence), position, evidence)
      : sorted;
  if (!classified && !isReportList && !isJobByName) return inner;

  evidence.budget.spend(ENTRY_COST);
  const entry: Entry = {
    path,
    value,
    topic: name.topic,
    labels,
    jobs: [],
    reports: [],
    doubts: [],
    ...classified,
  };
  if (isJobByName) entry.jobs = [...entry.jobs, namedJob];
  if (isReportList) {
    entry.jobs = entry.reports = ["tests"];
    for (const item of items) item.list = entry;
  }
  return [withRole(entry, role), ...inner];
}

/**
 * Descends into a value. In a command result it skips the standard fields, and in a report it looks only for
 * command results.
 */
function entriesInside(
  value: Json,
  sorted: Classified | undefined,
  holder: Holder,
  evidence: Evidence,
): Entry[] {
  const container = evidence.open(decodedText(value, evidence) ?? value);
  if (sorted?.result) return entriesIn(container, holder, evidence, (key) => !RESULT_FIELDS.includes(key));
  if (!sorted?.reports.length) return entriesIn(container, holder, evidence);
  return entriesIn(container, holder, evidence, (_, part) => commandResult(part, evidence) !== undefined);
}

function isReport({ reports }: Entry): boolean {
  return reports.length > 0;
}

/**
 * The object without its reports. A nested report makes the whole object resemble one, so only the rest is
 * classified.
 */
function withoutReports(value: Json, path: string, inner: readonly Entry[], evidence: Evidence): Json {
  const paths = inner.filter(isReport).map((entry) => `${entry.path}.`);
  const parts = Object.entries(evidence.open(value) ?? {});
  evidence.budget.spend(VALUE_COST * parts.length * paths.length);
  return Object.fromEntries(
    parts.filter(([key]) => !paths.some((each) => each.startsWith(`${path}.${key}.`))),
  );
}

function isItemOf(path: string, item: Entry): boolean {
  return !item.path.includes(".", path.length + 1);
}

/** A list of test reports is added up. A list of a pipeline's steps is not. */
function areOneReport(items: readonly Entry[]): boolean {
  return (
    items.some(({ reports }) => reports.includes("tests")) &&
    items.every(({ result, jobs }) => !result || jobs.includes("tests"))
  );
}

function isTestReportByName(value: Json, name: KeyName, holder: Holder): boolean {
  if (holder.isNamedAsTests && name.topic.some((term) => SUITES.has(term))) return true;
  if (!namesTests(name) || typeof value === "number") return false;
  if (Array.isArray(value) && !name.isOutput)
    return value.some((item) => isJsonObject(item) || /fail/i.test(String(item)));
  // Below the top level, a bare `test` is more likely a package.json script.
  return !holder.prefix || name.isOutput;
}
