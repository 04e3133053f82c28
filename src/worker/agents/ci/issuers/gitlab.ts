import * as z from "zod";
import type { CiJob } from "../../../../core/signing/ci.ts";

/** The claims of a GitLab CI/CD job. */
export const gitLabClaims = z
  .object({
    iss: z.string(),
    // For a merge request from a fork these name the fork, so it can't pose as the target project.
    project_path: z.string(),
    project_id: z.string(),
    job_project_path: z.string().optional(),
    sha: z.string(),
    ref_path: z.string(),
    // Null where the pipeline is defined outside the project.
    ci_config_ref_uri: z.string().nullish(),
    ci_config_sha: z.string().nullish(),
    pipeline_source: z.string(),
    runner_environment: z.string(),
    job_id: z.string(),
  })
  .transform(
    (claims): CiJob => ({
      issuer: claims.iss,
      host: new URL(claims.iss).host,
      repository: claims.project_path,
      repository_id: claims.project_id,
      commit: claims.sha,
      ref: claims.ref_path,
      // gitlab.com/group/project//.gitlab-ci.yml@ref becomes group/project/.gitlab-ci.yml@ref.
      workflow: claims.ci_config_ref_uri?.replace(/^[^/]+\/(.+?)\/\//, "$1/"),
      workflow_commit: claims.ci_config_sha ?? undefined,
      event: claims.pipeline_source,
      runner: claims.runner_environment,
      run_url: `${claims.iss}/${claims.job_project_path ?? claims.project_path}/-/jobs/${claims.job_id}`,
    }),
  );
