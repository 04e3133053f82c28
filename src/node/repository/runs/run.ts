import type { ShellResult } from "../../system/shell.ts";
import type { ShownChange } from "../copy/shown-change.ts";
import type { Move } from "../replay/moves.ts";

/** One of the project's commands. */
export interface Command {
  line: string;
  /** Where it runs, from the top of the repository, with `/`. The top itself is "". */
  folder: string;
}

export interface TestResult {
  /** The folder of the test's package, from the top of the repository. The top itself is "". */
  package: string;
  /** From the top of the repository. Absent where the runner doesn't tell. */
  file?: string;
  /** With its suites, as the runner joins them. It holds no path of the copy, and no doctest's line number. */
  name: string;
  /** An expected failure and a to-do count as skipped. */
  status: "passed" | "failed" | "skipped";
  /** For a test that is marked as an expected failure: how it would have ended without the mark. */
  unmarked?: "passed" | "failed";
  /** The first failure's message. */
  message?: string;
  line?: number;
  /** How many ran inside it, where the runner doesn't report them as tests of their own. */
  subtests?: number;
  /** How many of those failed. */
  failedSubtests?: number;
  /** Which start of its runner, within the command, reported it. Absent for the first. */
  attempt?: number;
}

/** A failure that is no single test's. */
export interface RunError {
  /** `load`: a test file couldn't be imported. `build`: a package didn't compile. `other`: a hook, a crash. */
  kind: "load" | "build" | "other";
  package: string;
  file?: string;
  message: string;
}

/** What a command's runners said of its tests. */
export interface TestReport {
  /** Such as "pytest", or "report" for a file that `outputs` names. With none, only the exit code is known. */
  runners: string[];
  /** A name that ran twice is here twice. */
  tests: TestResult[];
  errors: RunError[];
}

export interface CommandRun extends ShellResult, TestReport {
  command: Command;
}

export interface CopyRun {
  tree: string;
  /** In the order given. One that fails doesn't stop the next. */
  commands: CommandRun[];
  /** Whether some runner left out tests for `select`. */
  isNarrowed: boolean;
  /** Why the run may have used the real tree's code. Absent if it showed that it didn't, or needn't show it. */
  notIsolated?: string;
  /** It was no copy's run, but one of the work tree while that held `tree`. */
  wasInWorkTree?: true;
  /** The project's packages that a traced run loaded from an installed copy. Absent if there are none. */
  installedCopies?: string[];
  /** The text of each of `outputs` that the commands wrote, with the copy's paths made the real tree's. */
  outputs: Record<string, string>;
  /** For `traceLines`: by file, the lines that ran beyond loading. Absent where that can't be seen. */
  linesRun?: Record<string, number[]>;
}

/** Runners that can't select run everything, so the result may hold more than was asked for. */
export interface TestSelection {
  /** Test files, from the top of the repository. */
  files: readonly string[];
  /** Only the test of this name in them. */
  name?: string;
}

export interface CopyOptions {
  /** For the line of progress: "the base", "the original checks on today's code". */
  label: string;
  select?: TestSelection;
  /** Must the run show that it used the copy? It must for the base's code and for a clean copy. */
  proveIsolation?: boolean;
  /** Leaves out every ignored file but the installed dependencies and what `keep` lists. */
  clean?: boolean;
  /** Reuses a result from an earlier process, and keeps this one unless it holds errors. For the base. */
  keepResult?: boolean;
  /** Runs even if the same was run already, to tell a flaky test. */
  again?: boolean;
  /** Folders in which Python looks for modules last, from the top of the repository. */
  importRoots?: readonly string[];
  /** Source files whose lines to trace. Use it with `select`. */
  traceLines?: readonly string[];
}

export interface RunSettings {
  timeoutMs: number;
  /** Globs of ignored files that every copy gets, from the top of the repository. */
  keep: readonly string[];
  /** Reports that the commands write, from the top of the repository. */
  outputs: readonly string[];
  /** True where nodcheck.json waives the proof of isolation. */
  trustIsolation: boolean;
  /** The base's tree. A file that is ignored now, but was not by the base's rules, stays out of copies. */
  baseTree?: string;
  /** The files that moved since the base. */
  moves?: readonly Move[];
  /** Whether an ignored file is a test or a setting, which stays out of copies. */
  isTestOrSetting?: (path: string) => boolean;
  /** Given to every command, in copies too. */
  variables?: Readonly<Record<string, string>>;
  /** For commands that pick their tests by what changed since `NODCHECK_BASE`. */
  shownChange?: ShownChange;
  /** Gets one line for each run in a copy, and one while waiting for another nodcheck. */
  onProgress?: (line: string) => void;
  /** Stops the runs, as Ctrl-C does. */
  signal?: AbortSignal;
}

/** Provided by `withRuns`. Runs go one at a time, and a repeated request reuses the first result. */
export interface Runs {
  /** In the user's own work tree. What it leaves running, such as a server, lives until `withRuns` ends. */
  inWorkTree(command: Command): Promise<CommandRun>;
  /** In a scratch copy of any tree, which is gone afterwards. */
  inCopy(tree: string, commands: readonly Command[], options: CopyOptions): Promise<CopyRun>;
  /**
   * Keeps the work tree's runs of these commands as the result that `inCopy` gives later processes, unless the
   * work tree no longer holds `tree`.
   */
  keepWorkTreeRuns(tree: string, commands: readonly Command[], options: CopyOptions): Promise<void>;
  /**
   * Calls `work` with a scratch copy: a git clone whose index holds `tree`, so `git diff` shows what a
   * command rewrote.
   */
  withCopy<Result>(
    tree: string,
    options: CopyOptions,
    work: (copy: OpenCopy) => Promise<Result>,
  ): Promise<Result>;
}

export interface OpenCopy {
  root: string;
  /** With `proveIsolation`, `leak` says what the command used in place of the copy's code. */
  run(command: Command): Promise<CommandRun & { leak?: string }>;
}

/** What makes a test the same test in two runs. */
export function testKey(test: Pick<TestResult, "package" | "file" | "name">): string {
  return JSON.stringify([test.package, test.file ?? "", test.name]);
}
