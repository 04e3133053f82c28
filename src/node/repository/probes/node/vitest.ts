import Module, { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { type ProbeChannel, quietly } from "../channel.ts";
import { namePattern, SUITE_SEPARATOR } from "../names.ts";
import { failureOf, type RunnerProbe, type Thrown } from "./runner.ts";

const RUNNER = "vitest";
/** `test.fails` turns a test's state round. */
const WITHOUT_FAILS: Record<string, "passed" | "failed"> = { pass: "failed", fail: "passed" };

interface Task {
  name: string;
  filepath?: string;
  fails?: boolean;
  tasks?: Task[];
  result?: { state: string; errors?: Thrown[] };
}

interface Vitest {
  reporters: object[];
  config: { bail?: number };
  projects?: Pick<Vitest, "config">[];
  state: { getFiles(): Task[]; getUnhandledErrors(): Thrown[] };
}

/** In Vitest 1 it is a pair of project and path. */
type Specification = { moduleId?: string; 1?: string };

interface Exports {
  ReportersMap?: Record<string, { prototype: { onInit?(vitest: Vitest): unknown } }>;
  BaseSequencer: { prototype: { sort(files: Specification[]): unknown } };
}

/** `--reporter` would replace the reporters that the project set up, so ours joins whichever starts first. */
export const watchVitest: RunnerProbe = (channel, program) => {
  if (!/[\\/]vitest[\\/]vitest\.mjs$/.test(program)) return;
  const { name } = channel.settings.select ?? {};
  if (name !== undefined && !process.argv.some((word) => /^(?:-t|--testNamePattern)\b/.test(word))) {
    process.argv.push("--testNamePattern", namePattern(name));
  }
  const { runMain } = Module;
  Module.runMain = (...args): void => {
    void prepare(channel, program)
      .catch(() => undefined)
      .then(() => runMain(...args));
  };
};

async function prepare(channel: ProbeChannel, program: string): Promise<void> {
  const load = (name: string): Promise<Exports> =>
    import(pathToFileURL(createRequire(program).resolve(name)).href);
  const main = await load("./dist/node.js");
  const builtIn = main.ReportersMap ?? (await load("./dist/reporters.js")).ReportersMap ?? {};
  let hasJoined = false;
  for (const { prototype } of Object.values(builtIn)) {
    const { onInit } = prototype;
    prototype.onInit = function (vitest): unknown {
      if (channel.settings.copy)
        for (const { config } of [vitest, ...(vitest.projects ?? [])]) config.bail = 0;
      if (!hasJoined) vitest.reporters.push(reporter(channel, vitest));
      hasJoined = true;
      return onInit?.call(this, vitest);
    };
  }
  const { select } = channel.settings;
  if (!select) return;
  const { sort } = main.BaseSequencer.prototype;
  main.BaseSequencer.prototype.sort = function (files): unknown {
    channel.send({ type: "narrowed" });
    const selected = files.filter((file) => select.files.includes(file.moduleId ?? file[1] ?? ""));
    // Vitest fails a run that has no file, as in another package of a workspace.
    return sort.call(this, selected.length > 0 ? selected : files.slice(0, 1));
  };
}

function reporter(channel: ProbeChannel, { state }: Vitest): object {
  channel.enterTests();
  channel.send({ type: "start", runner: RUNNER });
  let hasEnded = false;
  const end = (): void => {
    if (hasEnded) return;
    hasEnded = true;
    for (const file of state.getFiles()) report(channel, file, file.filepath, []);
    for (const error of state.getUnhandledErrors()) {
      channel.send({ type: "error", kind: "other", message: failureOf(error).message });
    }
    channel.send({ type: "end", runner: RUNNER });
  };
  // Vitest 3 renamed `onFinished` to `onTestRunEnd`.
  return { onFinished: () => quietly(end), onTestRunEnd: () => quietly(end) };
}

function report(channel: ProbeChannel, task: Task, file: string | undefined, names: readonly string[]): void {
  const [error] = task.result?.errors ?? [];
  if (task.tasks) {
    const kind = names.length === 0 && task.tasks.length === 0 ? "load" : "other";
    if (error) channel.send({ type: "error", kind, file, message: failureOf(error).message });
    for (const child of task.tasks) report(channel, child, file, [...names, child.name]);
    return;
  }
  const unmarked = task.fails ? WITHOUT_FAILS[task.result?.state ?? ""] : undefined;
  const test = { type: "test", file, name: names.join(SUITE_SEPARATOR), unmarked } as const;
  if (task.result?.state === "fail") channel.send({ ...test, status: "failed", ...failureOf(error, file) });
  else channel.send({ ...test, status: task.result?.state === "pass" && !task.fails ? "passed" : "skipped" });
}
