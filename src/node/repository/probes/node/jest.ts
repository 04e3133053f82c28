import Module from "node:module";
import { join } from "node:path";
import { type ProbeChannel, quietly } from "../channel.ts";
import { namePattern, SUITE_SEPARATOR } from "../names.ts";
import { failureOf, type RunnerProbe } from "./runner.ts";

const RUNNER = "jest";

interface FileResult {
  testFilePath: string;
  testExecError?: { message: string };
  failureMessage?: string | null;
  testResults: {
    ancestorTitles: string[];
    title: string;
    status: string;
    failing?: boolean;
    failureMessages: string[];
  }[];
}

type RunCli = (
  options: Record<string, unknown>,
  projects: string[],
) => Promise<{ results: { testResults: FileResult[] } }>;

/** Wraps `runCLI`, which Jest's command line and the tools built on it all call, and which returns the results. */
export const watchJest: RunnerProbe = (channel) => {
  const { require: load } = Module.prototype;
  Module.prototype.require = function (this: Module, name: string): unknown {
    const exports = load.call(this, name);
    return name === "@jest/core" ? { ...exports, runCLI: watched(channel, exports.runCLI) } : exports;
  } as typeof load;
};

function watched(channel: ProbeChannel, runCli: RunCli): RunCli {
  return async (options, projects) => {
    channel.enterTests();
    channel.send({ type: "start", runner: RUNNER });
    const outcome = await runCli({ ...options, ...optionsInCopy(channel, options) }, projects);
    for (const file of outcome.results.testResults) quietly(() => report(channel, file));
    channel.send({ type: "end", runner: RUNNER });
    return outcome;
  };
}

function optionsInCopy({ settings, send }: ProbeChannel, given: Record<string, unknown>): object {
  const { copy, select } = settings;
  // Watchman would go on watching a folder that is about to go.
  const always = copy ? { bail: 0, watchman: false } : {};
  if (!select || given.filter) return always;
  send({ type: "narrowed" });
  return {
    ...always,
    filter: join(import.meta.dirname, "jest-filter.cjs"),
    passWithNoTests: true,
    ...(select.name !== undefined && !given.testNamePattern && { testNamePattern: namePattern(select.name) }),
  };
}

function report({ send }: ProbeChannel, result: FileResult): void {
  const { testFilePath: file, testExecError, testResults } = result;
  if (testExecError) {
    const message = testExecError.message || (result.failureMessage ?? undefined);
    send({ type: "error", kind: testResults.length === 0 ? "load" : "other", file, message });
  }
  for (const { ancestorTitles, title, status, failing, failureMessages } of testResults) {
    const [stack = ""] = failureMessages;
    const hasPassedAnyway = stack.includes("Failing test passed even though");
    const unmarked = hasPassedAnyway ? "passed" : failing && status === "passed" ? "failed" : undefined;
    const test = {
      type: "test",
      file,
      name: [...ancestorTitles, title].join(SUITE_SEPARATOR),
      unmarked,
    } as const;
    const message = stack.split(/\n\s+at /)[0]?.replace(/^Error: (?=\S*expect)/, "");
    if (status === "failed") send({ ...test, status, ...failureOf({ message, stack }, file) });
    else send({ ...test, status: status === "passed" && !failing ? "passed" : "skipped" });
  }
}
