import { basename, dirname } from "node:path";
import type { Job, JobRequest } from "../check/job.ts";
import { type Files, ON_DISK } from "../criteria/files.ts";
import { CONFIG_NAME, configsAbove } from "../criteria/locate.ts";
import type { Source } from "../criteria/source.ts";

/** Criteria from a list, a document or -c take the evidence that they lack from the nearest nodcheck.json. */
export async function withProjectEvidence(
  job: Job,
  reference: string | undefined,
  request: JobRequest,
  files: Files = ON_DISK,
): Promise<Job> {
  const [path] =
    basename(reference ?? "") === CONFIG_NAME ? [] : configsAbove(job.wanted.folder, files.exists);
  return path === undefined ? job : (await import("./borrow.ts")).borrow(job, path, request, files);
}

/** The folder that the criteria's paths are relative to: that of the nearest nodcheck.json. */
export function projectFolderOf(source: Source | undefined): string {
  if (source?.outline) return source.folder;
  const [config] = source ? configsAbove(source.folder) : [];
  return config ? dirname(config) : ".";
}
