import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fromTop } from "../../../core/engine/change/glob.ts";
import { DEPENDENCY_FOLDER_NAMES } from "../../repository/copy/dependencies.ts";
import { baseVariables } from "../../repository/copy/shown-change.ts";
import { tryGit } from "../../repository/git/git.ts";
import { openRepository } from "../../repository/git/repository.ts";
import { snapshotWorkTree } from "../../repository/git/work-tree.ts";
import type { TestReport } from "../../repository/runs/run.ts";
import { withRuns } from "../../repository/runs/with-runs.ts";
import { Failure } from "../../system/failure.ts";
import { type ShellResult, TimedOut, withShell } from "../../system/shell.ts";
import { folderIn } from "../change/comparison.ts";

const MOST_PLAIN_FILES = 20_000;

/** A copy of the working folder, in a git repository whose index holds it as it was. */
export interface TrialCopy {
  root: string;
  run(line: string): Promise<ShellResult & Partial<TestReport> & { leak?: string }>;
}

export interface CopySettings {
  timeoutMs: number;
  keep?: readonly string[];
  trustIsolation?: boolean;
}

export async function withTrialCopy<Result>(
  { timeoutMs, keep = [], trustIsolation = false }: CopySettings,
  work: (copy: TrialCopy) => Promise<Result>,
): Promise<Result> {
  const repository = await openRepository(".");
  if ("noBase" in repository) return withPlainCopy(timeoutMs, work);
  const [tree, folder] = [await snapshotWorkTree(repository), folderIn(repository, ".")];
  const settings = {
    timeoutMs,
    keep: keep.map((glob) => fromTop(glob, folder)),
    outputs: [],
    trustIsolation,
    // The copy has no branches. Commands that pick their tests by what changed see no change.
    variables: baseVariables("HEAD"),
  };
  return withRuns(repository, settings, (runs) =>
    runs.withCopy(tree, { label: "the commands", proveIsolation: true }, ({ root, run }) =>
      work({ root, run: (line) => run({ line, folder }) }),
    ),
  );
}

/** Outside a repository nothing says what is ignored, so all is copied but the installed dependencies. */
async function withPlainCopy<Result>(
  timeoutMs: number,
  work: (copy: TrialCopy) => Promise<Result>,
): Promise<Result> {
  const root = mkdtempSync(join(tmpdir(), "nodcheck-trial-"));
  const installed = readdirSync(".").filter((name) => DEPENDENCY_FOLDER_NAMES.includes(name));
  let files = 0;
  const isCopied = (path: string): boolean => {
    if (++files > MOST_PLAIN_FILES)
      throw new Failure("This folder is too large to copy for a trial. Add --no-try.");
    return !installed.includes(path) && basename(path) !== ".git";
  };
  try {
    cpSync(".", root, { recursive: true, dereference: true, filter: isCopied });
    for (const words of [["init"], ["add", "--all"]]) await tryGit({ root }, words);
    for (const name of installed) symlinkSync(resolve(name), join(root, name), "junction");
    return await withShell((shell) =>
      work({
        root,
        run: (line) =>
          shell(line, root, timeoutMs).catch((error) =>
            error instanceof TimedOut ? error.ran : Promise.reject(error),
          ),
      }),
    );
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
