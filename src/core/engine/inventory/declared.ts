// Applies the request's `roles` and `unreadable` fields, which override what was inferred from the values.
import { isJsonObject, ownValue } from "../../lib/json.ts";
import { isNotText } from "../evidence/bytes.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { selectPath } from "../evidence/path.ts";
import { jobsInDoubt } from "./classify-result.ts";
import type { Entry } from "./entry.ts";
import { readKeyName } from "./key-names.ts";
import type { Role, UnreadableReason } from "./roles.ts";
import { readLine } from "./shell/line.ts";

const DECLARATION_COST = 5_000;

export function withRole(entry: Entry, role: Role | undefined): Entry {
  if (role === undefined) return entry;
  const isRun = entry.result !== undefined || entry.jobs.length > 0;
  return Object.assign(entry, {
    jobs: role !== "data" && isRun ? [role] : [],
    reports: entry.reports.filter((job) => job === role),
    doubts: role === "data" ? [] : entry.doubts.map(({ cause }) => ({ cause, jobs: [role] })),
  });
}

/**
 * Adds an entry for each key in `unreadable`, and for each key in `roles` that is missing from the evidence.
 */
export function withUnreadable(entries: Entry[], evidence: Evidence): Entry[] {
  const { roles = {}, unreadable = {} } = evidence.declared;
  evidence.budget.spend(DECLARATION_COST * (Object.keys(roles).length + Object.keys(unreadable).length));
  const unsent = Object.keys(roles).filter((path) => !selectPath(path, evidence).found);
  const reasons = new Map<string, UnreadableReason>([
    ...unsent.map((path) => [path, "absent"] as const),
    ...Object.entries(unreadable),
  ]);
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const lost = [...reasons].flatMap(([path, cause]): Entry | [] => {
    const value = (isJsonObject(evidence.root) ? ownValue(evidence.root, path) : undefined) ?? null;
    if (cause === "not_text" && value !== null && !isNotText(value, evidence)) return [];
    const { topic } = readKeyName(path);
    const command = byPath.get(path)?.result?.command;
    const jobs = jobsInDoubt(command === undefined ? [] : readLine(command, evidence), topic);
    const entry = { path, value, topic, labels: topic, jobs: [], reports: [], doubts: [{ cause, jobs }] };
    return withRole(entry, ownValue(roles, path) as Role | undefined);
  });
  return [...entries, ...lost];
}
