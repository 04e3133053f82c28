import * as z from "zod";
import { sha256 } from "../lib/bytes.ts";

/** A CI job, as its issuer's token describes it. */
const ciJobSchema = z.object({
  issuer: z.string(),
  host: z.string().describe("Where the repository is, such as github.com."),
  repository: z.string(),
  repository_id: z.string(),
  commit: z.string(),
  ref: z.string(),
  workflow: z.string().optional().describe("The file that defines the job, as REPOSITORY/PATH@REF."),
  workflow_commit: z.string().optional(),
  event: z.string(),
  runner: z.string().describe("Such as github-hosted or self-hosted."),
  run_url: z.string(),
});
export type CiJob = z.output<typeof ciJobSchema>;

/** A CI job in a private record. Its names are hashed, so a reader can only confirm ones that they know. */
const hashedJobSchema = ciJobSchema.pick({ commit: true, workflow_commit: true }).extend({
  host_sha256: z.string(),
  repository_sha256: z.string(),
  workflow_sha256: z.string().optional(),
});
export type HashedJob = z.output<typeof hashedJobSchema>;

export const ciSchema = z.union([ciJobSchema, hashedJobSchema]);
export type Ci = z.output<typeof ciSchema>;

export function hashJob(ci: Ci): HashedJob {
  if (!("repository" in ci)) return ci;
  return {
    commit: ci.commit,
    workflow_commit: ci.workflow_commit,
    host_sha256: nameDigest(ci.host),
    repository_sha256: nameDigest(ci.repository),
    workflow_sha256: ci.workflow && workflowDigest(splitWorkflow(ci.workflow).file, ci),
  };
}

/** Splits `PATH@REF`. A branch's name may itself hold an `@`. */
export function splitWorkflow(workflow: string): { file: string; ref?: string } {
  const [file = "", ref] = workflow.split(/@(refs\/.*|[^@]*)$/);
  return { file, ref };
}

/** Host and repository names are case-insensitive. */
export function nameDigest(name: string): string {
  return sha256(name.toLowerCase());
}

/** Hashes only the path if the workflow is in the job's own repository, and otherwise `REPOSITORY/PATH`. */
function workflowDigest(workflow: string, { repository }: CiJob): string {
  return sha256(workflow.startsWith(`${repository}/`) ? workflow.slice(repository.length + 1) : workflow);
}
