/**
 * A probe is code that we add to the project's own processes, to learn what their tests did. For each command
 * there is a folder with `settings.json`, which probes read, and `events.jsonl`, which they append to. It is
 * found on PATH, the one variable that task runners never filter out. All paths are absolute.
 */
export const PROBE_FOLDER = /nodcheck-probe-\w+$/;
/** A runner sets this to the folder, so that a runner which its tests start is not counted. */
export const INSIDE_TEST = "NODCHECK_INSIDE_TEST";

export type Status = "passed" | "failed" | "skipped";

export interface ProbeSettings {
  /** The top of the user's work tree. */
  workTree: string;
  /** The top of the scratch copy. Without one, a probe must change neither output nor exit code. */
  copy?: string;
  ignoresDeprecations?: boolean;
  tracesLoads?: boolean;
  /** Folders in `node_modules` whose files are traced too, since they hold the project's own code. Each ends in `/`. */
  installedCopies?: string[];
  /** Folders in which Python looks for modules last. */
  importRoots?: string[];
  /** The files whose lines to count. */
  tracedFiles?: string[];
  select?: { files: string[]; name?: string };
}

/** What a probe says. The channel adds `folder`, the runner's working folder, unless it is given. */
export type ProbeEvent = { folder?: string } & (
  | { type: "start" | "end"; runner: string; file?: string }
  | {
      type: "test";
      file?: string;
      name: string;
      status: Status;
      unmarked?: "passed" | "failed";
      message?: string;
      line?: number;
      subtests?: number;
      failedSubtests?: number;
    }
  | { type: "error"; kind: "load" | "build" | "other"; file?: string; message?: string }
  | { type: "narrowed" }
  | { type: "loaded"; file: string }
  /** `loads` is how often the file was loaded, where that is among the counts and can differ from run to run. */
  | { type: "lines"; file: string; counts: [line: number, count: number][]; loads?: number }
);
