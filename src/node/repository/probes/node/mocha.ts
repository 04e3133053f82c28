import { EventEmitter } from "node:events";
import { type ProbeChannel, quietly } from "../channel.ts";
import { SUITE_SEPARATOR } from "../names.ts";
import { failureOf, type RunnerProbe, type Thrown } from "./runner.ts";

const RUNNER = "mocha";
const PROGRAM = /[\\/]mocha[\\/](?:bin|lib[\\/]cli)[\\/]/;
const SCRIPT = /(?:^|[\\/])_?mocha(?:\.js)?$/;

interface Titled {
  title: string;
  parent?: Titled;
  /** Since Mocha 4. With --parallel it is the only way to the suites' titles. */
  titlePath?(): string[];
}

interface Test extends Titled {
  type?: string;
  file?: string;
}

interface Suite {
  tests: Test[];
  suites: Suite[];
  bail(stopsAtFailure: boolean): void;
}

/** Listens to the events that Mocha's `Runner` gives its reporter, since Mocha takes only one reporter. */
export const watchMocha: RunnerProbe = (channel, program) => {
  // A wrapper such as Istanbul runs the script that it is given in its own process.
  if (!PROGRAM.test(program) && !process.argv.some((word) => SCRIPT.test(word))) return;
  let runner: object | undefined;
  let loading: string | undefined;
  // Mocha gives up at the first file that it can't load, before it has a runner, and only prints why.
  let cause: Error | undefined;
  const { error: print } = console;
  console.error = (...values): void => {
    if (loading) cause = values.find((value) => value instanceof Error);
    print(...values);
  };
  process.on("exit", (code) => {
    if (!loading || code === 0) return;
    for (const type of ["start", "end"] as const) channel.send({ type, runner: RUNNER });
    channel.send({
      type: "error",
      kind: "load",
      file: loading,
      ...(cause && { message: failureOf(cause).message }),
    });
  });
  const { emit } = EventEmitter.prototype;
  EventEmitter.prototype.emit = function (this: EventEmitter & { suite?: Suite }, ...args): boolean {
    const [type, test, error] = args;
    if (type === "pre-require") loading = String(args[2]);
    if (type === "post-require") loading = undefined;
    if (type === "start" && this.suite && !runner) {
      runner = this;
      quietly(() => start(channel, this.suite as Suite));
    }
    if (this === runner) quietly(() => report(channel, String(type), test, error));
    return emit.apply(this, args);
  };
};

function start(channel: ProbeChannel, root: Suite): void {
  channel.enterTests();
  channel.send({ type: "start", runner: RUNNER });
  const { copy, select } = channel.settings;
  if (copy) goOnAfterFailures(root);
  // With --parallel, the tests are loaded in other processes.
  if (!select || root.tests.length + root.suites.length === 0) return;
  channel.send({ type: "narrowed" });
  // Every file was loaded, since one may hold the hooks that another needs.
  prune(
    root,
    (test) => select.files.includes(test.file ?? "") && (select.name ?? nameOf(test)) === nameOf(test),
  );
}

function goOnAfterFailures(suite: Suite): void {
  suite.bail(false);
  for (const inner of suite.suites) goOnAfterFailures(inner);
}

function prune(suite: Suite, isWanted: (test: Test) => boolean): void {
  suite.tests = suite.tests.filter(isWanted);
  for (const inner of suite.suites) prune(inner, isWanted);
}

function nameOf(test: Test): string {
  return (test.titlePath?.() ?? titlesOf(test)).join(SUITE_SEPARATOR);
}

/** The root suite has no parent, and no title. */
function titlesOf({ title, parent }: Titled): string[] {
  return parent ? [...titlesOf(parent), title] : [];
}

function report({ send }: ProbeChannel, type: string, test: Test, error?: Thrown): void {
  if (type === "end") send({ type, runner: RUNNER });
  if (type !== "pass" && type !== "pending" && type !== "fail") return;
  const [file, name] = [test.file, nameOf(test)];
  if (type !== "fail") send({ type: "test", file, name, status: type === "pass" ? "passed" : "skipped" });
  else if (test.type === "test")
    send({ type: "test", file, name, status: "failed", ...failureOf(error, file) });
  else send({ type: "error", kind: "other", file, message: `${name}: ${failureOf(error).message}` });
}
