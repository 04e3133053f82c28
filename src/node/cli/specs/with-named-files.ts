import type { Job } from "../check/job.ts";
import { filesNamedBy, toRequest } from "../evidence/request.ts";

/** The job with the files that its criteria name, as a check would take them from the repository. Nothing is run. */
export async function withNamedFiles(job: Job): Promise<Job> {
  const { wanted, criteria } = job;
  const nothing = { values: new Map(), unreadable: new Map(), leftOut: new Map(), runs: new Map() };
  const named = await filesNamedBy(criteria, job);
  const { evidence, roles = {} } = toRequest({ ...nothing, notes: [], files: [] }, named, job);
  return { ...job, wanted: { ...wanted, given: { ...evidence, ...wanted.given }, roles } };
}
