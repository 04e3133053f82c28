import { basename } from "node:path";
import { isJsonObject } from "../../../core/lib/json.ts";
import { cut } from "../../../core/lib/text.ts";
import {
  DESCRIPTION_LIMITS,
  type DescribedCriterion,
  type Description,
  fitWords,
} from "../../../core/signing/description.ts";
import { tryGit } from "../../repository/git/git.ts";
import type { Repository } from "../../repository/git/repository.ts";
import type { Job } from "../check/job.ts";
import { manualWords, type SourcedCriterion, toSend } from "../criteria/written.ts";
import { repositoryOf } from "./code-source.ts";

/** `git@host:owner/name.git` or `https://user:secret@host/owner/name`, but not a path on this machine. */
const REMOTE =
  /^(?:\w+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/|(?:[^/]*@)?([^/:]{2,}):(?!\/\/))([^?#]+?)(?:\.git)?\/*$/;

/** The sender's words for a record, cut to its limits. */
export async function describeJob(job: Job): Promise<Description> {
  const repository = await repositoryOf(job);
  const manual = job.criteria.filter((written) => manualWords(written) !== undefined);
  const disclosed = job.change && "disclosed" in job.change ? job.change.disclosed : [];
  const description = {
    repository: repository && (await nameOf(repository)),
    criteria: toSend(job.criteria).map(entryOf),
    manual: manual.slice(0, DESCRIPTION_LIMITS.entries).map(entryOf),
    disclosed: disclosed.slice(0, DESCRIPTION_LIMITS.entries).map(({ file, reason }) => ({ file, reason })),
  };
  return fitWords(description);
}

/** A JSON check with no `text` gets no description, since its fields may hold a command line. */
function entryOf(written: SourcedCriterion): DescribedCriterion {
  const { criterion, id, text, tests } = written;
  const words = text ?? manualWords(written) ?? (isJsonObject(criterion) ? criterion.text : criterion);
  return {
    id: id && cut(id, DESCRIPTION_LIMITS.id),
    text: typeof words === "string" ? words : undefined,
    tests: tests?.slice(0, DESCRIPTION_LIMITS.tests).map(({ name }) => name),
  };
}

/** HOST/OWNER/NAME, with none of the credentials that a remote's URL may hold. */
async function nameOf(repository: Repository): Promise<string> {
  const { stdout } = await tryGit(repository, ["config", "remote.origin.url"]);
  const [, host, sshHost, path] = REMOTE.exec(stdout.toString().trim()) ?? [];
  return path ? `${host ?? sshHost}/${path}` : basename(repository.root);
}
