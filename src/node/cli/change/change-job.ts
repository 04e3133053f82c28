import { existsSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import type { Disclosure } from "../../../core/engine/change/change.ts";
import type { NoBase } from "../../repository/git/base.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { selectsByChange } from "../../repository/replay/by-change.ts";
import { Failure } from "../../system/failure.ts";
import { type Job, type JobRequest, langOf } from "../check/job.ts";
import { jobFrom, referenceFor } from "../check/job-from.ts";
import { keptCriteria } from "../criteria/kept.ts";
import { configsAbove } from "../criteria/locate.ts";
import { readSource, type Source } from "../criteria/source.ts";
import { disclosuresInForce } from "../disclose/in-force.ts";
import { keepDeleted } from "../disclose/kept.ts";
import { withProjectEvidence } from "../evidence/project.ts";
import { filesAtBase } from "./base-files.ts";
import { type Comparison, compare, folderIn } from "./comparison.ts";
import type { EvidenceFile, Gathering, KeyedCommand } from "./gatherer.ts";
import { guardCriteria, guardPaths, tryToRead } from "./guard.ts";
import { changeChecksIn, failsWithNoBase } from "./needs.ts";

/** What is known of the change before any command runs. */
export interface KnownChange extends Omit<Gathering, "evidence" | "runs" | "note"> {
  disclosed: Disclosure[];
  /** The criteria files whose edits are in effect because they were disclosed. */
  alteredCriteria: string[];
}

export type ChangeJob = KnownChange | NoBase;

/** The job for a request that names its base: the criteria are those of the base, and what the change adds. */
export async function guardedJob(request: JobRequest): Promise<Job> {
  const comparison = await compareFor(request.source, request.base);
  if ("noBase" in comparison) return unguardedJob(request, comparison);
  const reference = referenceFor(request, filesAtBase(comparison).exists);
  const disclosed = await disclosuresInForce(comparison);
  const gone = comparison.files.flatMap(({ before, after }) =>
    before && before.path !== after?.path ? before.path : [],
  );
  keepDeleted(comparison.repository, gone);
  const files = disclosed.map(({ file }) => file);
  const guarded = isInFile(reference) ? await guardCriteria(reference, comparison, files) : undefined;
  const source = guarded?.source ?? (reference === undefined ? undefined : await readSource(reference));
  const { held = source, altered = [], notes } = guarded ?? {};
  const jobOf = (from: Source | undefined): Promise<Job> =>
    withProjectEvidence(jobFrom(from, request), reference, request, filesAtBase(comparison));
  const [today, baseJob] = [await jobOf(source), await jobOf(held)];
  const added = [...today.wanted.origins.keys()].filter((key) => !baseJob.wanted.origins.has(key));
  // A disclosed file's own order holds.
  const job = {
    ...today,
    notes,
    wanted: { ...today.wanted, addedKeys: new Set(altered.length > 0 ? [] : added) },
  };
  const known = knownChange(comparison, job, baseJob, source);
  const change = { ...known, disclosed, alteredCriteria: altered };
  return { ...(altered.length > 0 ? withKeptCriteriaCheck(job) : job), change };
}

/** Today's criteria may have been weakened, and with no base nothing can tell. So the check must not pass. */
async function unguardedJob(request: JobRequest, change: NoBase): Promise<Job> {
  const reference = referenceFor(request);
  const job = jobFrom(reference === undefined ? undefined : await readSource(reference), request);
  return { ...(failsWithNoBase(job, change) ? job : withKeptCriteriaCheck(job)), change };
}

function withKeptCriteriaCheck(job: Job): Job {
  return { ...job, criteria: [...job.criteria, keptCriteria(langOf(job))] };
}

/** Adds the change to a job that was read from today's files, with the default base or that of nodcheck.json. */
export async function withChange(
  job: Job,
  request: JobRequest,
  reference?: string,
  source?: Source,
): Promise<Job> {
  const comparison = await compareFor(reference, job.config.base);
  if ("noBase" in comparison) return { ...job, change: comparison };
  const disclosed = await disclosuresInForce(comparison);
  // Use the base's commands even if the edit is disclosed: no person would be asked to review a narrowed one.
  const atBase = isInFile(reference) ? await tryToRead(reference, filesAtBase(comparison)) : source;
  const baseJob =
    atBase instanceof Failure
      ? job
      : await withProjectEvidence(jobFrom(atBase, request), reference, request, filesAtBase(comparison));
  const known = { ...knownChange(comparison, job, baseJob, source), disclosed, alteredCriteria: [] };
  if (!isInFile(reference) || !source || !atBase || atBase instanceof Failure)
    return { ...job, change: known };
  const files = disclosed.map(({ file }) => file);
  const { paths, altered, notes } = await guardPaths(reference, comparison, files, atBase, source);
  return {
    ...(altered.length > 0 ? withKeptCriteriaCheck(job) : job),
    notes,
    change: { ...known, config: { ...job.config, paths }, alteredCriteria: altered },
  };
}

/** Standard input has no earlier version. */
function isInFile(reference: string | undefined): reference is string {
  return reference !== undefined && reference !== "-";
}

/** Compares in the repository that holds the criteria file or, if none does, that of the working folder. */
async function compareFor(reference = "-", base: JobRequest["base"]): Promise<Comparison | NoBase> {
  const folder = dirname(resolve(reference));
  const found = await compare(existsSync(folder) ? folder : ".", base);
  const isElsewhere = "noBase" in found && found.noBase === "no_repository" && folder !== process.cwd();
  return isElsewhere ? compare(".", base) : found;
}

function knownChange(
  comparison: Comparison,
  job: Job,
  baseJob: Job,
  source: Source | undefined,
): Omit<KnownChange, "disclosed" | "alteredCriteria"> {
  const { repository } = comparison;
  const [commands, baseCommands] = [commandsOf(job, repository), commandsOf(baseJob, repository)];
  const selects = [...commands, ...baseCommands].some((command) => selectsByChange(repository, command));
  return {
    ...comparison,
    checks: changeChecksIn(job),
    config: job.config,
    folder: projectFolder(repository, source),
    commands,
    evidenceFiles: evidenceFilesOf(job, repository),
    isNextBase: job.hasOwnBase && !selects,
    selectsByChange: selects,
    baseCommands: baseCommands.length > 0 ? baseCommands : commands,
  };
}

function commandsOf({ wanted }: Job, repository: Repository): KeyedCommand[] {
  return [...wanted.origins].flatMap(([key, origin]) =>
    origin.kind === "run" ? { key, line: origin.line, folder: folderIn(repository, origin.folder) } : [],
  );
}

function evidenceFilesOf({ wanted }: Job, { root }: Repository): EvidenceFile[] {
  return [...wanted.origins].flatMap(([key, origin]) =>
    origin.kind === "file" || origin.kind === "output"
      ? { key, path: relative(root, origin.path).replaceAll(sep, "/"), isOutput: origin.kind === "output" }
      : [],
  );
}

/**
 * The folder that the criteria's paths are relative to. For a list or a document, that is the project's
 * folder, wherever the file itself is.
 */
function projectFolder(repository: Repository, source: Source | undefined): string {
  if (!source) return folderIn(repository, ".");
  const [config] = configsAbove(source.folder);
  const folder = folderIn(repository, source.outline || !config ? source.folder : dirname(config));
  const isOutside = folder.split("/")[0] === "..";
  return isOutside || !(source.outline || config) ? "" : folder;
}
