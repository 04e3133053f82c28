import type { Role } from "../../../core/engine/inventory/roles.ts";
import type { Job } from "../check/job.ts";
import type { SourcedCriterion } from "../criteria/written.ts";
import type { Gathered } from "./gather.ts";
import type { NamedValue } from "./named-files.ts";
import { namesLacked, standIns, type TrialEvidence } from "./wants.ts";

/** Reads the files that the criteria name, and that nothing else in the job gives. */
export async function filesNamedBy(criteria: readonly SourcedCriterion[], job: Job): Promise<NamedValue[]> {
  const { wanted } = job;
  const trial = { evidence: standIns(wanted), roles: wanted.roles, change: job.change && {} };
  const lacking = criteria
    .map(({ criterion }) => ({ criterion, names: namesLacked(criterion, trial) }))
    .filter(({ names }) => names.length > 0);
  if (lacking.length === 0) return [];
  return (await import("./named-files.ts")).namedFiles(lacking, trial, wanted.folder);
}

/** Turns the gathered evidence and the named files into a request's fields. */
export function toRequest(gathered: Gathered, named: readonly NamedValue[], { wanted }: Job): TrialEvidence {
  const roles = new Map<string, Role>(Object.entries(wanted.roles));
  for (const { key, value, files } of named) {
    gathered.values.set(key, value);
    for (const file of files) gathered.files.push(file);
    // Marked as data, so that a fixture which looks like a failing report is not counted as one.
    roles.set(key, "data");
  }
  return {
    evidence: Object.fromEntries(gathered.values),
    // Left out when empty, since an older server knows neither.
    roles: roles.size > 0 ? Object.fromEntries(roles) : undefined,
    unreadable: gathered.unreadable.size > 0 ? Object.fromEntries(gathered.unreadable) : undefined,
  };
}
