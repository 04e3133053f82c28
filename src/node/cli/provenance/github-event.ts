import * as z from "zod";
import { readJson } from "../../system/files.ts";

const commit = z.object({ sha: z.string() });

const eventSchema = z.object({
  pull_request: z
    .object({
      number: z.int().optional(),
      user: z.object({ login: z.string() }).optional(),
      head: commit.optional(),
      base: commit.optional(),
    })
    .optional(),
  merge_group: z.object({ base_sha: z.string() }).optional(),
  /** `ref` and `before` are set by a push. */
  ref: z.string().nullish(),
  before: z.string().optional(),
  repository: z.object({ default_branch: z.string().optional() }).optional(),
});
export type GitHubEvent = z.output<typeof eventSchema>;

/** What started this GitHub Actions job. Anywhere else it is empty. */
export function readGitHubEvent(): GitHubEvent {
  const path = process.env.GITHUB_EVENT_PATH;
  return path ? eventSchema.parse(readJson(path)) : {};
}
