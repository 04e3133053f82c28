import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../system/failure.ts";
import { newRunId, type Shell, withShell } from "../../system/shell.ts";
import { type Ignored, surveyIgnored } from "../copy/ignored.ts";
import { type Copy, makeCopy } from "../copy/make-copy.ts";
import { baseVariables, commitShowing } from "../copy/shown-change.ts";
import { variablesInCopy } from "../copy/variables.ts";
import { git } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { snapshotWorkTree } from "../git/work-tree.ts";
import { changedAmong, describeInstalledCopy } from "./installed-copies.ts";
import { ResultCache } from "./kept-results.ts";
import type { Command, CommandRun, CopyOptions, CopyRun, OpenCopy, RunSettings, Runs } from "./run.ts";
import { type RunContext, runCommand } from "./run-command.ts";
import { openCopy, runInCopy } from "./run-in-copy.ts";
import { asScratchFailure, openScratchFolder, removeFolder, type ScratchFolder } from "./scratch-folder.ts";
import { canShareBuilds } from "./toolchains.ts";

/** A copy of more files than this is removed in the background. */
const MANY_FILES = 2_000;

/**
 * Calls `work` with a way to run commands in the work tree and in scratch copies. It holds the repository's
 * lock from the first run until `work` ends. The copies are removed, however it ends.
 */
export async function withRuns<Result>(
  repository: Repository,
  settings: RunSettings,
  work: (runs: Runs) => Promise<Result>,
): Promise<Result> {
  let session: Session | undefined;
  try {
    return await withShell((shell, interruption) => {
      session = new Session(repository, settings, shell, interruption);
      return work(session);
    }, settings);
  } finally {
    await session?.close();
  }
}

/** All that tells one run in a copy from another. */
function requestFor(tree: string, commands: readonly Command[], options: CopyOptions): object {
  const { select, importRoots, traceLines, clean = false, proveIsolation = false } = options;
  const lines = commands.map(({ line, folder }) => [line, folder]);
  return { tree, lines, select, importRoots, traceLines, clean, proveIsolation };
}

function refuseOutside({ line, folder }: Command): void {
  if (folder.split("/")[0] !== "..") return;
  throw new Failure(
    `\`${line}\` runs outside the repository, so it can't be run on a copy of it. Move its nodcheck.json into the repository, or use --run.`,
  );
}

class Session implements Runs {
  readonly #repository: Repository;
  readonly #settings: RunSettings;
  readonly #shell: Shell;
  readonly #closing = new AbortController();
  readonly #signal: AbortSignal;
  readonly #workTreeRunId = newRunId();
  readonly #workTreeRunners: string[] = [];
  readonly #workTreeOutputs: CopyRun["outputs"] = {};
  readonly #results = new Map<string, Promise<unknown>>();
  #queue: Promise<unknown> = Promise.resolve();
  #scratch: ScratchFolder | undefined;
  #shownHead: string | undefined;
  /** Cached until a command runs in the work tree, which may change its ignored files. */
  #ignored: Ignored | undefined;

  constructor(repository: Repository, settings: RunSettings, shell: Shell, interruption: AbortSignal) {
    [this.#repository, this.#settings, this.#shell] = [repository, settings, shell];
    this.#signal = AbortSignal.any([interruption, this.#closing.signal]);
  }

  inWorkTree({ line, folder }: Command): Promise<CommandRun> {
    return this.#once([line, folder], async (scratch) => {
      this.#ignored = undefined;
      const site = this.#site(scratch, this.#shell, this.#workTreeRunId);
      const { run, outputs } = await runCommand(site, { line, folder });
      Object.assign(this.#workTreeOutputs, outputs);
      this.#workTreeRunners.push(...run.runners);
      return run;
    });
  }

  inCopy(tree: string, commands: readonly Command[], options: CopyOptions): Promise<CopyRun> {
    const { clean, again } = options;
    const request = requestFor(tree, commands, options);
    const proved = { ...request, proveIsolation: true };
    const key = again ? newRunId() : this.#results.has(JSON.stringify(proved)) ? proved : request;
    return this.#once(key, async (scratch) => {
      commands.forEach(refuseOutside);
      const ignored = await this.#survey(scratch, clean);
      const cache = options.keepResult && (await this.#openCache(request, ignored));
      const kept = cache && !again && (await cache.take());
      if (kept) return this.#withInstalledCopies(kept);
      const run = await this.#copied(scratch, tree, ignored, options, async (site, copy) => ({
        tree,
        ...(await runInCopy(site, copy, ignored, commands, options)),
      }));
      const judged = await this.#withInstalledCopies(run);
      if (cache) await cache.put(judged);
      return judged;
    });
  }

  async keepWorkTreeRuns(tree: string, commands: readonly Command[], options: CopyOptions): Promise<void> {
    const ran = await Promise.all(commands.map((command) => this.inWorkTree(command)));
    return this.#once(newRunId(), async (scratch) => {
      if ((await snapshotWorkTree(this.#repository)) !== tree) return;
      const cache = await this.#openCache(requestFor(tree, commands, options), await this.#survey(scratch));
      const outputs = this.#workTreeOutputs;
      await cache.put({ tree, commands: ran, isNarrowed: false, outputs, wasInWorkTree: true });
    });
  }

  withCopy<Result>(
    tree: string,
    options: CopyOptions,
    work: (copy: OpenCopy) => Promise<Result>,
  ): Promise<Result> {
    return this.#once(newRunId(), async (scratch) => {
      const ignored = await this.#survey(scratch, options.clean);
      return this.#copied(scratch, tree, ignored, options, (site, copy) =>
        work(openCopy(site, copy, ignored, options)),
      );
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#queue;
    this.#scratch?.close();
  }

  /** Queues `work`, unless the same was asked for before. */
  #once<Result>(request: unknown, work: (scratch: ScratchFolder) => Promise<Result>): Promise<Result> {
    const key = JSON.stringify(request);
    if (this.#results.has(key)) return this.#results.get(key) as Promise<Result>;
    const result = this.#queue.then(async () => {
      this.#signal.throwIfAborted();
      const onWait = (): void =>
        this.#settings.onProgress?.("Waiting for another nodcheck in this repository");
      this.#scratch ??= await openScratchFolder(this.#repository, { signal: this.#signal, onWait });
      return work(this.#scratch).catch((error) => Promise.reject(asScratchFailure(error)));
    });
    this.#results.set(key, result);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /**
   * Marks a run as not isolated if it loaded an installed copy of a changed package. Cached results need this
   * too, since the change may have grown.
   */
  async #withInstalledCopies(run: CopyRun): Promise<CopyRun> {
    if (run.notIsolated) return run;
    const own = await changedAmong(this.#repository, this.#settings.baseTree, run.installedCopies ?? []);
    return own ? { ...run, notIsolated: `The commands ${describeInstalledCopy(own)}.` } : run;
  }

  #openCache(request: object, ignored: Ignored): Promise<ResultCache> {
    const { outputs, trustIsolation, variables, shownChange } = this.#settings;
    const whole = [request, outputs, trustIsolation, { ...variables, ...shownChange }];
    return ResultCache.open(this.#repository, this.#shell, ignored, whole);
  }

  async #survey(scratch: ScratchFolder, isClean?: boolean): Promise<Ignored> {
    this.#ignored ??= await surveyIgnored(
      this.#repository,
      this.#settings,
      mkdtempSync(join(scratch.path, "rules-")),
    );
    return isClean ? { ...this.#ignored, carried: [] } : this.#ignored;
  }

  /** What the commands leave running is stopped before the copy goes. */
  async #copied<Result>(
    scratch: ScratchFolder,
    tree: string,
    ignored: Ignored,
    { label, clean }: CopyOptions,
    work: (site: RunContext, copy: Copy) => Promise<Result>,
  ): Promise<Result> {
    const extent = ignored.omitted.length > 0 ? ", as sparse as your checkout" : "";
    this.#settings.onProgress?.(`Running ${label} in a scratch copy${extent}`);
    const folder = scratch.newFolder(canShareBuilds(this.#workTreeRunners));
    let isLarge = false;
    try {
      const copy = await makeCopy(this.#repository, tree, ignored, folder);
      isLarge = copy.files.length + ignored.carried.length > MANY_FILES;
      const shown = await this.#showChangeIn(copy);
      const inShell = (shell: Shell): Promise<Result> => {
        const site = this.#site(scratch, shell, newRunId());
        const probeSettings = { workTree: copy.workTree, copy: copy.copy, ignoresDeprecations: !clean };
        return work(
          { ...site, probeSettings, variables: variablesInCopy(copy, { ...site.variables, ...shown }) },
          copy,
        );
      };
      return await withShell(inShell, { signal: this.#signal });
    } finally {
      if (isLarge) scratch.discard(folder);
      else removeFolder(folder);
    }
  }

  /** Gives the variables to add in that copy. */
  async #showChangeIn({ copy }: Copy): Promise<NodeJS.ProcessEnv> {
    const { shownChange } = this.#settings;
    if (!shownChange) return {};
    this.#shownHead ??= await commitShowing(this.#repository, shownChange);
    await git({ root: copy }, ["update-ref", "--no-deref", "HEAD", this.#shownHead]);
    return baseVariables(this.#shownHead);
  }

  #site(scratch: ScratchFolder, shell: Shell, runId: string): RunContext {
    const settings = this.#settings;
    const variables = { ...process.env, ...settings.variables, ...scratch.variables, NODCHECK_RUN_ID: runId };
    return {
      shell,
      settings,
      variables,
      probeSettings: { workTree: this.#repository.root },
      scratch: scratch.path,
    };
  }
}
