import { sha256 } from "../../../core/lib/bytes.ts";
import { type Ci, hashJob, nameDigest, splitWorkflow } from "../../../core/signing/ci.ts";
import type { Payload } from "../../../core/signing/payload.ts";
import { type Assurance, fails, holds } from "./assurance.ts";

/** A bare OWNER/NAME never matches on this host, since anyone can register a GitHub project's name there. */
const HOST_NEVER_IMPLIED = "gitlab.com";
const NO_JOB = "No CI job's token came with the evidence, so anyone could have sent it.";

export function sentByCi({ ci }: Payload): Assurance {
  if (!ci) return fails("ci", "no_ci", NO_JOB);
  const where = "repository" in ci ? ` of ${ci.host}/${ci.repository}` : "";
  return holds("ci", `A CI job${where}, at ${ci.commit.slice(0, 7)}, sent the evidence.`);
}

/** `wanted` is OWNER/NAME, HOST/OWNER/NAME or the repository's URL. */
export function sameRepository({ ci, description }: Payload, wanted: string): Assurance {
  const name = wanted.replace(/^https?:\/\/|(?:\.git)?\/*$/gi, "");
  if (ci) {
    if (isJobOf(ci, name)) return holds("repository", `The CI job belongs to ${name}.`);
    const actual = "repository" in ci ? ` It belongs to ${ci.host}/${ci.repository}.` : "";
    return fails("repository", "repository_mismatch", `The CI job does not belong to ${name}.${actual}`);
  }
  const said = description?.repository;
  if (said === undefined) {
    return fails(
      "repository",
      "no_repository",
      "The record names no repository: that takes --ci or --describe.",
    );
  }
  return [said, splitHost(said).path].some((form) => form.toLowerCase() === name.toLowerCase())
    ? holds("repository", `The repository is ${said}, on the sender's word.`)
    : fails(
        "repository",
        "repository_mismatch",
        `The sender says that the repository is ${said}, not ${name}.`,
      );
}

/** `wanted` is a path in the job's own repository, or REPOSITORY/PATH. With `@REF`, that must fit too. */
export function sameWorkflow({ ci }: Payload, wanted: string, cautions?: string[]): Assurance {
  if (!ci) return fails("workflow", "no_ci", NO_JOB);
  const workflow = "repository" in ci ? ci.workflow : undefined;
  const { file, ref } = splitWorkflow(wanted.replace(/^\.\//, ""));
  const isAtRef =
    ref === undefined || ref === ci.workflow_commit || ref === splitWorkflow(workflow ?? "").ref;
  if (isAtRef && isDefinedIn(ci, file))
    return holds("workflow", `The job is defined in ${wanted}.`, cautions);
  const actual = workflow ? ` It is defined in ${workflow}.` : "";
  return fails("workflow", "workflow_mismatch", `The job is not shown to be defined in ${wanted}.${actual}`);
}

/** Digests are compared, since a private record has nothing else. */
function isJobOf(ci: Ci, name: string): boolean {
  const job = hashJob(ci);
  if (job.repository_sha256 === nameDigest(name)) {
    return job.host_sha256 !== nameDigest(HOST_NEVER_IMPLIED);
  }
  const { host, path } = splitHost(name);
  return job.host_sha256 === nameDigest(host) && job.repository_sha256 === nameDigest(path);
}

function isDefinedIn(ci: Ci, file: string): boolean {
  return [file, withoutRepository(ci, file)].some((form) => hashJob(ci).workflow_sha256 === sha256(form));
}

/** The job's own repository may be known only by its digest, so each place where its name could end is tried. */
export function withoutRepository(ci: Ci, file: string): string {
  const { repository_sha256 } = hashJob(ci);
  const slash = [...file.matchAll(/\//g)].find(
    ({ index }) => repository_sha256 === nameDigest(file.slice(0, index)),
  );
  return slash ? file.slice(slash.index + 1) : file;
}

function splitHost(name: string): { host: string; path: string } {
  const [host = "", ...path] = name.split("/");
  return { host, path: path.join("/") };
}
