import type { Role } from "../../../core/engine/inventory/roles.ts";
import type { Job } from "../check/job.ts";
import type { SourcedCriterion } from "../criteria/written.ts";
import type { Gathered } from "./gather.ts";
import { namesLacked, standIns, type TrialEvidence } from "./wants.ts";

/** Turns the gathered evidence into a request's fields, after adding the files that the criteria name. */
export async function toRequest(
  gathered: Gathered,
  job: Job,
  criteria: readonly SourcedCriterion[],
): Promise<TrialEvidence> {
  const { wanted } = job;
  const roles = new Map<string, Role>(Object.entries(wanted.roles));
  const trial = { evidence: standIns(wanted), roles: wanted.roles, change: job.change && {} };
  const lacking = criteria
    .map(({ criterion }) => ({ criterion, names: namesLacked(criterion, trial) }))
    .filter(({ names }) => names.length > 0);
  const named =
    lacking.length > 0
      ? await (await import("./named-files.ts")).namedFiles(lacking, trial, wanted.folder)
      : [];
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
