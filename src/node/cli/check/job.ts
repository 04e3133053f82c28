import { type Json, stringifyJson } from "../../../core/lib/json.ts";
import { hasHan, type Lang, type Text } from "../../../core/lib/text.ts";
import type { Base } from "../../repository/git/base.ts";
import type { ChangeJob } from "../change/change-job.ts";
import type { Config } from "../criteria/config.ts";
import type { SourcedCriterion } from "../criteria/written.ts";
import type { Wanted } from "../evidence/gather.ts";
import type { CiTokens } from "../provenance/ci-token.ts";

export const DEFAULT_TIMEOUT_SECONDS = 300;

/** One check, with every file read and every option settled. Nothing has been run. */
export interface Job {
  criteria: SourcedCriterion[];
  /** The file of criteria, if the caller named one. */
  reference?: string;
  wanted: Wanted;
  /** The settings in force. Where the change edited one without disclosing it, the base's value is used. */
  config: Config;
  /** Absent unless a base was named or a criterion judges the change. */
  change?: ChangeJob;
  /** The caller passed a resolved `Base`, as a hook does, which may differ from the branch's merge base. */
  hasOwnBase?: boolean;
  /** Warnings from reading the criteria. They are shown whatever the verdict. */
  notes?: Text[];
  /** Added to the environment of every command. */
  variables?: Readonly<Record<string, string>>;
  /** The files that tests ran from in the work tree. Filled as the commands run, where there is a base. */
  testFiles?: Set<string>;
  lang?: Lang;
  server?: string;
  /** The id of a task, whose criteria stand in for the caller's. */
  task?: string;
  isPrivate?: boolean;
  pay?: Json;
  earns?: boolean;
  /** `--describe`: put the repository's name and the criteria's text in the public record. */
  describes?: boolean;
  /** Present when the record is to name the CI job that sent it. */
  ciTokens?: CiTokens;
  /** For asking GitHub from this machine. It is never sent to a server. */
  localGitHubToken?: string;
}

/** What a caller asks for: a file of criteria, and what to add to it or change in it. */
export interface JobRequest {
  /** A nodcheck.json, a list or a section of a document. By default, the nearest nodcheck.json. */
  source?: string;
  /** A ref, whose merge base with HEAD is taken, or a `Base`. The criteria are read at the base too. */
  base?: string | Base;
  /** Commands that take the place of those under the same keys of `run`, such as a hook's quicker ones. */
  runInstead?(config: Config): Readonly<Record<string, string>> | undefined;
  variables?: Readonly<Record<string, string>>;
  criterion?: string[];
  /** More criteria, each with its own file and line. */
  extra?: readonly SourcedCriterion[];
  evidence?: string;
  run?: string[];
  file?: string[];
  output?: string[];
  timeout?: string;
  lang?: string;
  server?: string;
  offline?: boolean;
  task?: string;
  private?: boolean;
  earn?: boolean;
  describe?: boolean;
  /** Requires a CI identity token. If the token is optional, pass `ciTokens` instead. */
  ci?: boolean;
  ciTokens?: CiTokens;
  localGitHubToken?: string;
}

/** Whether the verdict speaks of the repository's code, as it stood before any command ran. */
export function judgesCode({ change, ciTokens, describes }: Job): boolean {
  return Boolean(change || ciTokens || describes);
}

export function langOf({ lang, criteria }: Job): Lang {
  return lang ?? (hasHan(stringifyJson(criteria.map(({ criterion }) => criterion))) ? "zh" : "en");
}
