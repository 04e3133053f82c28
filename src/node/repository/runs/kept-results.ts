import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { version } from "../../../../package.json";
import { MINUTE } from "../../../core/lib/time.ts";
import { entryAt, writeAtomically } from "../../system/files.ts";
import { removeOlderThan } from "../../system/folders.ts";
import { LOG_LIFETIME } from "../../system/output.ts";
import type { Shell } from "../../system/shell.ts";
import type { Ignored } from "../copy/ignored.ts";
import { git, splitNul } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import type { CommandRun, CopyRun } from "./run.ts";
import { TOOLCHAINS } from "./toolchains.ts";

const VERSION = 1;
/** Part of the cache key. Raise it when the probes detect more, since older results may hide a leak or a failure. */
const TRACING_VERSION = 5;
const LOCK_FILES = [
  "*.lock",
  "*.lockb",
  "*-lock.json",
  "*-lock.yaml",
  "*shrinkwrap.json",
  "*go.sum",
  "*requirements*.txt",
];
/** Package managers rewrite one of these, inside node_modules, at each install. */
const INSTALL_RECORDS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];
/** Variables that differ between shells, terminals and launchers. Any other may switch tests on or off. */
const OF_THE_SESSION =
  /^(?:_|NODCHECK_\w+|npm_\w+|INIT_CWD|SHLVL|LINES|COLUMNS)$|PWD$|TERM|TTY|TMUX|SSH_|SESSION|WINDOW|SOCK|_P?ID$/;
/** A failure that is an exception and not an assertion, or that speaks of a connection. */
const MAY_BE_OUTAGE =
  /^(?!\S*Assertion)[\w.]*(?:Error|Exception)\b|connect|refused|timed? ?out|unavailable|unreachable/i;

export interface KeptResult {
  version: number;
  /** By the command that printed it. */
  toolVersions: Record<string, string>;
  run: CopyRun;
}

/** An on-disk cache entry for the result of one run. An entry that can't be read is a miss. */
export class ResultCache {
  readonly #path: string;
  readonly #versionsOf: (run: CopyRun) => Promise<Record<string, string>>;

  private constructor(path: string, versionsOf: (run: CopyRun) => Promise<Record<string, string>>) {
    this.#path = path;
    this.#versionsOf = versionsOf;
  }

  /** `request` is all that was asked of the run: its tree, commands and options. */
  static async open(
    repository: Repository,
    shell: Shell,
    ignored: Ignored,
    request: unknown,
  ): Promise<ResultCache> {
    const key = await keyOf(repository, ignored, request);
    const path = join(repository.stateFolder, "results", `${key}.json`);
    return new ResultCache(path, (run) => toolVersions(shell, repository.root, run));
  }

  async take(): Promise<CopyRun | undefined> {
    const kept = readKeptResult(this.#path);
    const isCurrent =
      kept && JSON.stringify(kept.toolVersions) === JSON.stringify(await this.#versionsOf(kept.run));
    return isCurrent ? kept.run : undefined;
  }

  async put(run: CopyRun): Promise<void> {
    if (run.notIsolated || run.commands.some(mayBeOutage)) return;
    const kept: KeptResult = { version: VERSION, toolVersions: await this.#versionsOf(run), run };
    try {
      mkdirSync(dirname(this.#path), { recursive: true });
      // A result names its logs, so it lives no longer than they do.
      removeOlderThan(dirname(this.#path), LOG_LIFETIME);
      writeAtomically(this.#path, JSON.stringify(kept));
    } catch {
      // The next process makes the run again.
    }
  }
}

export function readKeptResult(path: string): KeptResult | undefined {
  try {
    const kept: KeptResult = JSON.parse(readFileSync(path, "utf8"));
    return kept.version === VERSION ? kept : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a failure may be transient, as when a database is down. Such a run is not cached. */
function mayBeOutage({ exitCode, tests, errors }: CommandRun): boolean {
  const failed = tests.filter(({ status }) => status === "failed");
  if (errors.length > 0 || (exitCode !== 0 && failed.length === 0)) return true;
  return failed.some(({ message = "" }) => MAY_BE_OUTAGE.test(message));
}

/**
 * The cache key. It covers the current lock files, ignored inputs and variables, since a copy of any tree gets
 * today's, and the work tree's path, since a shared environment may resolve to one worktree's code from all of them.
 */
async function keyOf(
  repository: Repository,
  { installed, kept, carriedFrom, omitted }: Ignored,
  request: unknown,
): Promise<string> {
  const listing = ["ls-files", "-z", "--", ...LOCK_FILES];
  const locks = splitNul(await git(repository, listing, { variables: { GIT_LITERAL_PATHSPECS: "0" } }));
  const records = installed.flatMap((path) => INSTALL_RECORDS.map((name) => `${path}/${name}`));
  const hash = createHash("sha256").update(
    JSON.stringify([version, TRACING_VERSION, repository.root, request, installed, carriedFrom, omitted]),
  );
  const variables = Object.entries(process.env).filter(([name]) => !OF_THE_SESSION.test(name));
  hash.update(JSON.stringify(variables.sort()));
  for (const path of [...locks, ...records, ...kept]) {
    const file = join(repository.root, path);
    if (entryAt(file)?.isFile()) hash.update(`${path}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

async function toolVersions(shell: Shell, root: string, run: CopyRun): Promise<Record<string, string>> {
  const used = run.commands.flatMap(({ runners }) => runners);
  const toolchains = TOOLCHAINS.filter(({ runners }) => runners.some((runner) => used.includes(runner)));
  const printed = toolchains.map(async ({ versionCommand: line }) => [
    line,
    (await shell(line, root, MINUTE)).output,
  ]);
  return Object.fromEntries(await Promise.all(printed));
}
