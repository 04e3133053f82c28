import { isAbsolute, join } from "node:path";
import { TooCostly } from "../../../core/engine/budget.ts";
import { listTests } from "../../../core/engine/reports/tests/list.ts";
import { fullName, totalOf } from "../../../core/engine/reports/tests/tally.ts";
import { stripAnsi } from "../../../core/lib/ansi.ts";
import type { ShellResult } from "../../system/shell.ts";
import { relativeInside } from "../copy/paths.ts";
import type { ProbeEvent } from "../probes/protocol.ts";
import type { RunError, TestReport, TestResult } from "./run.ts";

const LONGEST_MESSAGE = 2000;
export const ENDED_EARLY = "The run ended before all its tests were reported.";
/** An `async` test in a plain TestCase of unittest passes with its body unrun. Only this warning shows it. */
const NEVER_AWAITED = /(?<=coroutine ')[\w.]+(?=' was never awaited)/g;

/** What the probes said, with paths from `root`, the top of the tree that the command ran in. */
export function reportFromProbes(events: readonly ProbeEvent[], root: string, ran: ShellResult): TestReport {
  const place = ({
    folder = root,
    file,
  }: {
    folder?: string;
    file?: string;
  }): Pick<RunError, "package" | "file"> => ({
    package: relativeInside(root, folder) ?? folder,
    ...(file && { file: relativeInside(root, file) ?? file }),
  });
  const unawaited = new Set(ran.output.match(NEVER_AWAITED));
  const runners = new Set<string>();
  const unfinished = new Map<string, { event: ProbeEvent; count: number }>();
  const starts = new Map<string, number>();
  const startsAt = (folder?: string, file?: string): number => starts.get(placeKey(folder, file)) ?? 0;
  const tests: TestResult[] = [];
  const errors: RunError[] = [];
  for (const event of events) {
    if (event.type === "start" || event.type === "end") {
      runners.add(event.runner);
      if (event.type === "start")
        starts.set(placeKey(event.folder, event.file), startsAt(event.folder, event.file) + 1);
      const key = JSON.stringify([event.runner, event.folder, event.file]);
      unfinished.set(key, {
        event,
        count: (unfinished.get(key)?.count ?? 0) + (event.type === "start" ? 1 : -1),
      });
    } else if (event.type === "test") {
      const { name, unmarked, message, line, subtests, failedSubtests } = event;
      const isUnawaited = event.status === "passed" && unawaited.has(name.replace("::", "."));
      const status = isUnawaited ? "skipped" : event.status;
      // A runner starts once for its folder, or once for each file.
      const attempt = Math.max(startsAt(event.folder), startsAt(event.folder, event.file));
      const failure = status === "failed" && message && { message: tidy(message, root) };
      tests.push({
        ...place(event),
        name: withoutRoot(name, root),
        status,
        ...(unmarked && { unmarked }),
        ...failure,
        ...(line && { line }),
        ...(subtests && { subtests }),
        ...(failedSubtests && { failedSubtests }),
        ...(attempt > 1 && { attempt }),
      });
    } else if (event.type === "error") {
      const message = event.message ?? endOf(ran.output);
      errors.push({ kind: event.kind, ...place(event), message: tidy(message, root) });
    }
  }
  // With exit code 0 it may be a deliberate skip, and whoever compares names sees which tests are missing.
  for (const { event, count } of ran.exitCode === 0 ? [] : unfinished.values()) {
    if (count > 0) errors.push({ kind: "other", ...place(event), message: ENDED_EARLY });
  }
  return { runners: [...runners], tests, errors };
}

/** Stack frames are left out, or they would push the error's own words out of the excerpt. */
function endOf(output: string): string {
  return output
    .slice(-10 * LONGEST_MESSAGE)
    .replace(/^[ \t]+at .*\n/gm, "")
    .slice(-LONGEST_MESSAGE);
}

function placeKey(folder?: string, file?: string): string {
  return JSON.stringify([folder, file]);
}

/** For a runner that has no probe: the tests in report files, or in a log, if it names every one that it counts. */
export function reportFromTexts(
  texts: readonly string[],
  root: string,
  folder: string,
): TestReport | undefined {
  const tests = texts.flatMap((text) => casesIn(text, root, folder));
  return tests.length > 0 ? { runners: ["report"], tests, errors: [] } : undefined;
}

function casesIn(text: string, root: string, folder: string): TestResult[] {
  try {
    const { tests: cases, counts } = listTests(text);
    if (cases.length < totalOf(counts)) return [];
    // Where only failures have a file, it comes from a stack trace, and may be the source's.
    const namesFiles = cases.some(({ file, status }) => file && status !== "failed");
    return cases.map(({ file, line, message, status, ...test }) => ({
      package: folder,
      ...(file &&
        namesFiles && {
          file: relativeInside(root, isAbsolute(file) ? file : join(root, folder, file)) ?? file,
        }),
      name: withoutRoot(fullName({ ...test, status }), root),
      status,
      ...(message && { message: tidy(message, root) }),
      ...(line && namesFiles && { line }),
    }));
  } catch (error) {
    if (error instanceof TooCostly) return [];
    throw error;
  }
}

function withoutRoot(text: string, root: string): string {
  return text.replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "").replaceAll(root, ".");
}

function tidy(message: string, root: string): string {
  return withoutRoot(stripAnsi(message), root).trim().slice(0, LONGEST_MESSAGE);
}
