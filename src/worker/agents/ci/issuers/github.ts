import * as z from "zod";
import type { CiJob } from "../../../../core/signing/ci.ts";

/** The claims of a GitHub Actions job. */
export const gitHubClaims = z
  .object({
    iss: z.string(),
    repository: z.string(),
    repository_id: z.string(),
    sha: z.string(),
    ref: z.string(),
    workflow_ref: z.string(),
    workflow_sha: z.string(),
    job_workflow_ref: z.string().optional(),
    job_workflow_sha: z.string().optional(),
    event_name: z.string(),
    runner_environment: z.string(),
    run_id: z.string(),
    run_attempt: z.string(),
  })
  .transform((claims): CiJob => {
    const site = siteOf(claims.iss);
    // With a reusable workflow, name the one that was called, since it holds the job's steps.
    const [workflow, workflowCommit] = claims.job_workflow_ref
      ? [claims.job_workflow_ref, claims.job_workflow_sha]
      : [claims.workflow_ref, claims.workflow_sha];
    return {
      issuer: claims.iss,
      host: site.host,
      repository: claims.repository,
      repository_id: claims.repository_id,
      commit: claims.sha,
      ref: claims.ref,
      workflow,
      workflow_commit: workflowCommit,
      event: claims.event_name,
      runner: claims.runner_environment,
      run_url: `${site.origin}/${claims.repository}/actions/runs/${claims.run_id}/attempts/${claims.run_attempt}`,
    };
  });

/** The site behind an issuer: github.com, or an Enterprise host less any `token.actions.` prefix. */
function siteOf(issuer: string): URL {
  const site = new URL(issuer);
  site.host = site.host.replace(/^token\.actions\./, "").replace(/^githubusercontent\.com$/, "github.com");
  return site;
}
