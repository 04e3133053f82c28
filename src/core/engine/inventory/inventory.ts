import type { Json } from "../../lib/json.ts";
import { type Evidence, isJsonPath } from "../evidence/evidence.ts";
import { selectPath } from "../evidence/path.ts";
import { LIMITS } from "../limits.ts";
import { withUnreadable } from "./declared.ts";
import type { Doubt, Entry } from "./entry.ts";
import { CHECKING_JOBS, type Job } from "./jobs.ts";
import { reportsIn } from "./reports-in.ts";
import { takeEntries } from "./take.ts";

/** Every report, command result and possible failure in the evidence. Computed on first use, then cached. */
export function inventoryOf(evidence: Evidence): readonly Entry[] {
  return evidence.once(takeInventory, evidence.root);
}

export function isInventoryTaken(evidence: Evidence): boolean {
  return evidence.hasDerived(takeInventory);
}

/** The entries that a claim about a whole job, such as "all tests pass", is judged on. */
export function entriesOf(job: Job, evidence: Evidence): Entry[] {
  return inventoryOf(evidence).filter(({ jobs, isExpected }) => jobs.includes(job) && !isExpected);
}

/** Whether one value is a report that can be read, complete or not. */
export function holdsReport(job: Job, value: Json | undefined, evidence: Evidence): boolean {
  return reportsIn(value ?? null, evidence).some((found) => found.job === job && found.isReadable);
}

/** Each reason why an entry could be a failure of this job. */
export function doubtsAbout(entry: Entry, job: Job): Doubt[] {
  return entry.isExpected ? [] : entry.doubts.filter(({ jobs = CHECKING_JOBS }) => jobs.includes(job));
}

/** The outermost list of reports that contains the entry, or the entry itself. */
export function wholeOf(entry: Entry): Entry {
  return entry.list ? wholeOf(entry.list) : entry;
}

function takeInventory(_root: Json, evidence: Evidence): Entry[] {
  const entries = takeEntries(evidence).map((entry) =>
    isReachable(entry, evidence) ? entry : markUnreachable(entry),
  );
  return withUnreadable(entries, evidence);
}

/** Whether the entry's path leads back to its value. A key "a.b" shadows the nested `{"a": {"b": …}}`. */
function isReachable({ path, value }: Entry, evidence: Evidence): boolean {
  if (!path || path.length > LIMITS.pathCharacters || isJsonPath(path)) return false;
  const selection = selectPath(path, evidence);
  return selection.found && selection.values[0] === value;
}

function markUnreachable(entry: Entry): Entry {
  const doubts: Doubt[] = [...entry.doubts, { cause: "unreachable", jobs: entry.jobs }];
  return { ...entry, jobs: [], reports: [], result: undefined, list: undefined, doubts };
}
