import { dirname } from "node:path";
import { kindOf } from "../../../core/engine/check.ts";
import type { Json } from "../../../core/lib/json.ts";
import { displayPath, parseJsonOrFail } from "../../system/files.ts";
import { outlineOf } from "../../system/json-outline.ts";
import { changeChecksIn } from "../change/needs.ts";
import type { Job, JobRequest } from "../check/job.ts";
import { jobFrom } from "../check/job-from.ts";
import { hasCommands } from "../check/with-commands.ts";
import { readConfig } from "../criteria/config.ts";
import type { Files } from "../criteria/files.ts";
import { mayBeTied } from "../criteria/in-spec.ts";
import { manualWords } from "../criteria/written.ts";
import type { Wanted } from "./gather.ts";
import { leadsInto, standIn, standIns, type TrialEvidence, type WantedKey, wantsOf } from "./wants.ts";

/** These kinds judge every report that they find, so finding one is enough evidence. */
const REPORT_KINDS: readonly string[] = ["tests_pass", "coverage_min"];
/** Sample criteria. A command that either would read is one that may write a test or coverage report. */
const ANY_REPORT: readonly Json[] = ["tests pass", "coverage is at least 50%"];

/** Adds to the job the commands and files of the nodcheck.json at `path` that its criteria need. */
export async function borrow(job: Job, path: string, request: JobRequest, files: Files): Promise<Job> {
  const criteria = job.criteria
    .filter((written) => manualWords(written) === undefined)
    .map(({ criterion }) => criterion);
  const lacks = criteria.map((criterion) => ({ criterion, kinds: kindsLacked(criterion, job.wanted) }));
  const lacking = lacks.filter(({ kinds }) => kinds === undefined || kinds.length > 0);
  const runsAll = !hasCommands(job) && (await judgesRuns(job));
  if (lacking.length === 0 && !runsAll) return job;

  const project = await readProject(path, files, request);
  const own = standIns(job.wanted);
  const all = { ...standIns(project.wanted), ...own };
  const offered = Object.keys(all).filter((key) => !Object.hasOwn(own, key));
  // Most of a spec is prose that no evidence would make readable.
  const helped = lacking.filter(({ criterion, kinds }) => kinds ?? wantsOf(criterion, { evidence: all }));
  const wantsOn = (key: string, criterion: Json): WantedKey[] =>
    (wantsOf(criterion, trialWith(key, project.wanted, job.wanted)) ?? []).filter(({ path }) =>
      leadsInto(path, key),
    );
  const wants = new Map(
    offered.map((key) => [
      key,
      helped.flatMap(({ criterion, kinds }) =>
        wantsOn(key, criterion).filter(({ type }) => kinds?.includes(type) ?? true),
      ),
    ]),
  );
  const originOf = (key: string): string | undefined => project.wanted.origins.get(key)?.kind;
  const ofOutputs = offered
    .filter((key) => originOf(key) === "output")
    .flatMap((key) => wants.get(key) ?? []);
  // Nothing says which command writes a file, but only a test run writes a test or coverage report.
  const mayWrite = (key: string): boolean =>
    ofOutputs.some(({ type }) => !REPORT_KINDS.includes(type)) ||
    (ofOutputs.length > 0 && ANY_REPORT.some((criterion) => wantsOn(key, criterion).length > 0));
  const keys = offered.filter(
    (key) =>
      wants.get(key)?.length ||
      (runsAll && originOf(key) !== "file") ||
      (originOf(key) === "run" && mayWrite(key)),
  );
  return withBorrowedKeys(project, new Set(keys), job);
}

/** Whether a criterion about the change, or one that tests prove, needs all of the project's commands. */
async function judgesRuns(job: Job): Promise<boolean> {
  if (job.criteria.some(mayBeTied)) return true;
  const needs = changeChecksIn(job).flatMap((check) => kindOf(check).needs ?? []);
  if (needs.length === 0) return false;
  const { GATHERERS } = await import("../change/gatherers/registry.ts");
  return Object.entries(GATHERERS).some(([fact, { usesRuns }]) => usesRuns && needs.includes(fact));
}

/**
 * The kinds of the criterion's checks that find no evidence. Undefined if it can't be parsed on this
 * evidence.
 */
function kindsLacked(criterion: Json, wanted: Wanted): string[] | undefined {
  // The placeholders fail, because a check considers a command of unknown purpose only if it failed.
  const wants = wantsOf(criterion, {
    evidence: standIns(wanted, 1),
    roles: wanted.roles,
    unreadable: unread(wanted),
  });
  const hasSome = (type: string): boolean =>
    REPORT_KINDS.includes(type) && wants?.some((want) => want.type === type && want.isFound) === true;
  return wants?.filter(({ type, isFound }) => !isFound && !hasSome(type)).map(({ type }) => type);
}

/**
 * The job's placeholder evidence plus one key of the project's, which is shown as failed if it is a command.
 */
function trialWith(key: string, project: Wanted, own: Wanted): TrialEvidence {
  const origin = project.origins.get(key);
  const value = origin ? standIn(origin, 1) : (project.given[key] as Json);
  const unreadable = unread({ origins: new Map(origin ? [[key, origin]] : []) });
  return {
    evidence: { [key]: value, ...standIns(own) },
    roles: rolesOf(new Set([key]), project, own),
    unreadable,
  };
}

/** Marks output files as unreadable, since one that isn't written yet could be any report. */
function unread({ origins }: Pick<Wanted, "origins">): TrialEvidence["unreadable"] {
  const files = [...origins].filter(([, origin]) => origin.kind === "output");
  return Object.fromEntries(files.map(([key]) => [key, "stale"]));
}

async function readProject(path: string, files: Files, { timeout }: JobRequest): Promise<Job> {
  const [content, name] = [await files.read(path), displayPath(path)];
  const config = readConfig(parseJsonOrFail(content, name), name);
  return jobFrom(
    { criteria: [], config, outline: outlineOf(content, name), folder: dirname(path) },
    { timeout, offline: true },
  );
}

function withBorrowedKeys({ wanted: project, config }: Job, keys: ReadonlySet<string>, job: Job): Job {
  const { base, keep, paths, trust_isolation, unproved } = config;
  const { wanted: own } = job;
  return {
    ...job,
    config: { base, keep, paths, trust_isolation, unproved, ...job.config },
    wanted: {
      ...own,
      given: {
        ...Object.fromEntries(Object.entries(project.given).filter(([key]) => keys.has(key))),
        ...own.given,
      },
      origins: new Map([...[...project.origins].filter(([key]) => keys.has(key)), ...own.origins]),
      roles: rolesOf(keys, project, own),
      timeoutMs: job.config.timeout === undefined ? project.timeoutMs : own.timeoutMs,
    },
  };
}

function rolesOf(keys: ReadonlySet<string>, project: Wanted, own: Wanted): Wanted["roles"] {
  const lent = Object.entries(project.roles).filter(([path]) =>
    [...keys].some((key) => leadsInto(path, key)),
  );
  return { ...Object.fromEntries(lent), ...own.roles };
}
