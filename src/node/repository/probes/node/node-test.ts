import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { Readable, Stream } from "node:stream";
import { type ProbeChannel, quietly } from "../channel.ts";
import { escapePattern, SUITE_SEPARATOR, WHOLE_FILE } from "../names.ts";
import { failureOf, type RunnerProbe, type Thrown } from "./runner.ts";

const RUNNER = "node --test";

interface TestEvent {
  name: string;
  nesting: number;
  file?: string;
  line?: number;
  skip?: unknown;
  todo?: unknown;
  expectFailure?: unknown;
  details?: { type?: string; error?: Thrown & { cause?: Thrown; failureType?: string } };
}

/**
 * Listens in the process that runs the tests. A reporter added through NODE_OPTIONS would replace the default
 * one, and crash a command that names its own.
 */
export const watchNodeTest: RunnerProbe = (channel, program) => {
  const ownFile = process.env.NODE_TEST_CONTEXT ? program : undefined;
  if (ownFile) select(channel, ownFile);
  const listen = reporter(channel, ownFile);
  Readable.prototype.emit = function emit(this: Readable, ...args: [string, ...unknown[]]): boolean {
    const [type, event] = args;
    if (String(type).startsWith("test:")) quietly(() => listen(type, event as TestEvent));
    return Stream.prototype.emit.apply(this, args);
  } as Readable["emit"];
};

/** `node --test` gives each file a process of its own, and `ownFile` is then that file. */
function reporter(channel: ProbeChannel, ownFile?: string): (type: string, event: TestEvent) => void {
  const names: string[] = [];
  let state: "idle" | "parent" | "loading" | "running" = "idle";
  let hasFailed = false;
  let crash: Thrown | undefined;
  const end = (): void => channel.send({ type: "end", runner: RUNNER, file: ownFile });
  const start = (): void => {
    channel.enterTests();
    channel.send({ type: "start", runner: RUNNER, file: ownFile });
    process.on("uncaughtExceptionMonitor", (error) => {
      crash ??= error;
    });
    process.on("exit", (code) => {
      if (state === "loading" && code === 0 && isDrained) {
        channel.send({ type: "test", file: ownFile, name: WHOLE_FILE, status: "passed" });
      }
      if (code !== 0 && !hasFailed) {
        const kind = state === "loading" ? "load" : "other";
        channel.send({ type: "error", kind, file: ownFile, message: crash && failureOf(crash).message });
      }
      if (state === "loading") end();
    });
  };
  let isDrained = false;
  if (ownFile) {
    state = "loading";
    process.on("beforeExit", () => {
      isDrained = true;
    });
    start();
  }

  const report = (hasPassed: boolean, event: TestEvent): void => {
    const file = ownFile ?? event.file;
    const name = [...names.slice(0, event.nesting), event.name].join(SUITE_SEPARATOR);
    const { type, error } = event.details ?? {};
    const isSkipped = [event.skip, event.todo, event.expectFailure].some((mark) => (mark ?? false) !== false);
    const status =
      isSkipped && (hasPassed || !event.expectFailure) ? "skipped" : hasPassed ? "passed" : "failed";
    const failure = status === "failed" && failureOf(error?.cause ?? error, file);
    hasFailed ||= status === "failed";
    // A to-do is run like any test, but its failure doesn't count.
    const unmarked = event.todo ? (hasPassed ? "passed" : "failed") : undefined;
    if (type !== "suite")
      channel.send({ type: "test", file, name, status, unmarked, line: event.line, ...failure });
    else if (failure && error?.failureType !== "subtestsFailed") {
      channel.send({ type: "error", kind: "other", file, message: `${name}: ${failure.message}` });
    }
  };

  return (type, event) => {
    // The parent's tests are files, and it only repeats what their processes say.
    if (state === "idle" && type === "test:enqueue" && resolve(event.name) === event.file) state = "parent";
    if (state === "parent" || (state === "idle" && type !== "test:enqueue")) return;
    if (state === "idle") start();
    state = "running";
    if (type === "test:start") names[event.nesting] = event.name;
    if (type === "test:pass" || type === "test:fail") report(type === "test:pass", event);
    if (type === "test:plan" && event.nesting === 0) end();
  };
}

function select({ settings, send }: ProbeChannel, file: string): void {
  if (!settings.select) return;
  send({ type: "narrowed" });
  if (!settings.select.files.includes(file)) process.exit(0);
  const { name } = settings.select;
  if (name === undefined || process.execArgv.some((flag) => flag.startsWith("--test-name-pattern"))) return;
  // NODE_OPTIONS may not hold this flag, so the file starts again with it. A suite's name would run all of it.
  const endings = name
    .split(SUITE_SEPARATOR)
    .map((_, index, parts) => parts.slice(index).join(SUITE_SEPARATOR));
  const flags = endings.map((ending) => `--test-name-pattern=^${escapePattern(ending)}$`);
  const args = [...process.execArgv, ...flags, ...process.argv.slice(1)];
  process.exit(spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1);
}
