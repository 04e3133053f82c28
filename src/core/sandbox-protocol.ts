/** What the Worker and the sandbox's page say to each other. */

export const SANDBOX_LIMITS = {
  /** For the tests and the solution together. Starting the interpreters is not counted. */
  runMs: 10_000,
  sourceBytes: 64 * 1024,
  /** How much of each of stdout and stderr is kept. */
  shownCharacters: 4_000,
  /** A solution that prints more is stopped. */
  printedCharacters: 1024 * 1024,
} as const;

export type SandboxLanguage = "python" | "javascript";

export interface SandboxJob {
  language: SandboxLanguage;
  tests: string;
  solution: string;
}

export interface SandboxTestResult {
  name: string;
  /** `not_run`: the run broke before this test ended. */
  result: "passed" | "failed" | "skipped" | "not_run";
  /** The class of the solution's exception, if one ended the test. */
  raised?: string;
}

/** Why a run broke. The first two are the tests' fault, and the rest the solution's. */
export type BreakReason =
  | "tests_not_loaded"
  | "no_tests"
  | "solution_syntax"
  | "solution_not_loaded"
  | "solution_incomplete"
  | "solution_exited"
  | "timeout"
  | "memory"
  | "output_flood";

export interface Break {
  reason: BreakReason;
  /** The interpreter's own words. They quote the tests only when the reason is `tests_not_loaded`. */
  detail?: string;
}

export interface RunReport {
  tests: SandboxTestResult[];
  stdout: string;
  stderr: string;
  broke?: Break;
}

/** The global `sandbox` of the page. Either call rejects only for a fault of the sandbox's own. */
export interface SandboxPage {
  start(language: SandboxLanguage): Promise<void>;
  run(job: SandboxJob): Promise<RunReport>;
}
