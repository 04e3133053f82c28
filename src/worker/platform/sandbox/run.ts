import { logFault } from "../../../core/lib/log.ts";
import { cut, type Text } from "../../../core/lib/text.ts";
import { MINUTE } from "../../../core/lib/time.ts";
import {
  type BreakReason,
  type RunReport,
  SANDBOX_LIMITS,
  type SandboxJob,
  type SandboxTestResult,
} from "../../../core/sandbox-protocol.ts";
import { withBrowser } from "../browser.ts";
import type { Context } from "../context.ts";
import { explainBreak } from "./messages.ts";
import { runInPage } from "./page.ts";

const MOST_DETAIL = 500;

export interface EndedRun {
  outcome: "ended";
  /** Nothing broke, there is at least one test, and every test passed. A skipped test is not a passed one. */
  passed: boolean;
  /** Listed even when the solution did not load, if the tests can be loaded without it. */
  tests: SandboxTestResult[];
  /** The solution's own output, and never the tests'. */
  stdout: string;
  stderr: string;
  broke?: {
    /** Only `tests_not_loaded` and `no_tests` are the tests' fault. */
    reason: BreakReason;
    /** Fit to show a solver: it holds no test source and no expected value. */
    message: Text;
    /** Why the tests did not load. It may quote them, so it is for their author alone. */
    authorDetail?: string;
  };
}

/** `unavailable` is any fault of the service's own, and says nothing about the code. */
export type SandboxRun = EndedRun | { outcome: "unavailable" };

/** Runs tests against a solution, and never rejects. The caller enforces `SANDBOX_LIMITS.sourceBytes`. */
export async function runInSandbox(context: Context, job: SandboxJob): Promise<SandboxRun> {
  if (!context.bindings.BROWSER) return { outcome: "unavailable" };
  try {
    return toRun(await withBrowser(context, MINUTE, (browser) => runInPage(browser, context, job)));
  } catch (error) {
    logFault("sandbox_unavailable", error);
    return { outcome: "unavailable" };
  }
}

function toRun({ tests, stdout, stderr, broke }: RunReport): EndedRun {
  const run: EndedRun = {
    outcome: "ended",
    passed: !broke && tests.length > 0 && tests.every((test) => test.result === "passed"),
    tests,
    stdout: cut(stdout, SANDBOX_LIMITS.shownCharacters),
    stderr: cut(stderr, SANDBOX_LIMITS.shownCharacters),
  };
  if (!broke) return run;
  const { reason } = broke;
  const detail = cut(broke.detail ?? "", MOST_DETAIL);
  return reason === "tests_not_loaded"
    ? { ...run, broke: { reason, message: explainBreak(reason, ""), authorDetail: detail } }
    : { ...run, broke: { reason, message: explainBreak(reason, detail) } };
}
