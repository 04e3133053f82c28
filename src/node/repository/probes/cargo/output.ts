import { resolve } from "node:path";
import type { ProbeChannel } from "../channel.ts";
import type { Status } from "../protocol.ts";
import type { Workspace } from "./workspace.ts";

const RUNNER = "cargo test";
const RESULTS: Readonly<Record<string, [status: Status, mark: string]>> = {
  ok: ["passed", "."],
  FAILED: ["failed", "F"],
  ignored: ["skipped", "i"],
};
/** Cargo's own lines have a verb that ends in the twelfth column. */
const PROGRESS = /^(?=.{12} ) +[A-Z][\w-]+ /;
const BINARY = /^ +Running (?:.* \((.+)\)|`(?:.* )?(\S*\/deps\/\S+).*`)$/;
const TEST = /^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\.(?: (.*))?$/;
const RESULT = /^(ok$|FAILED$|ignored\b)/;
const DOCTEST = /^(.+?) - (.*?) ?\(line (\d+)\)$/;
const FAILURE_HEADING = /^---- (.+) stdout ----$/;

interface Test {
  name: string;
  status?: Status;
  said: string[];
}

/** Reads what `cargo test` prints, a line at a time, and reports each target's tests when it ends. */
export class CargoOutput {
  readonly #channel: ProbeChannel;
  readonly #workspace: Workspace;
  #sources: string[] = [];
  /** Undefined between targets. */
  #tests: Test[] | undefined;
  #failure: Test | undefined;
  #compileError: { message: string; file?: string } | undefined;

  constructor(channel: ProbeChannel, workspace: Workspace) {
    this.#channel = channel;
    this.#workspace = workspace;
  }

  /** Parses one line. Returns what --quiet would print in its place, or undefined if that is the same. */
  read(line: string): string | undefined {
    const [, binary, verboseBinary] = BINARY.exec(line) ?? [];
    if (binary || verboseBinary || (!this.#failure && /^ +Doc-tests /.test(line))) {
      this.endTarget();
      this.#sources = this.#workspace.sourcesOf(binary ?? verboseBinary ?? "");
    }
    if (this.#tests) return this.#readTests(line, this.#tests);
    if (/^running \d+ tests?$/.test(line)) {
      this.#tests = [];
      this.#channel.send({ type: "start", runner: RUNNER, file: this.#sources[0] });
    } else this.#readBuild(line);
    return PROGRESS.test(line) ? "" : undefined;
  }

  /** A test that started and has no result was running when the process died. */
  endTarget(): void {
    for (const { name: printed, status = "failed", said } of this.#tests ?? []) {
      const [, path, item, docLine] = DOCTEST.exec(printed) ?? [];
      const file = path
        ? resolve(this.#workspace.root, path)
        : this.#workspace.fileOf(printed, this.#sources);
      const name = path ? `${item} (doctest)`.trim() : printed;
      const text = said.join("\n");
      const [, place = "", panicLine, panic] = /panicked at ([^\n]+):(\d+):\d+:\n(.*)/s.exec(text) ?? [];
      const line = Number(docLine ?? (file?.endsWith(place) && panicLine)) || undefined;
      const message = (panic ?? text).split(/^(?:note: run with|stack backtrace:)/m)[0]?.trim() || undefined;
      this.#channel.send({
        type: "test",
        folder: this.#workspace.packageOf(file),
        file,
        name,
        status,
        message,
        line,
      });
    }
    [this.#tests, this.#failure] = [undefined, undefined];
  }

  #readTests(line: string, tests: Test[]): string | undefined {
    if (line.startsWith("test result: ")) {
      this.endTarget();
      this.#channel.send({ type: "end", runner: RUNNER, file: this.#sources[0] });
      return undefined;
    }
    const failed = FAILURE_HEADING.exec(line)?.[1];
    if (failed) this.#failure = tests.find(({ name }) => name === failed);
    else if (line === "failures:") this.#failure = undefined;
    else this.#failure?.said.push(line);
    if (this.#failure) return undefined;
    // With --nocapture, a test's own output comes between its name and its result.
    const [, name, rest = ""] = TEST.exec(line) ?? [];
    if (name) tests.push({ name, said: [] });
    const [status, mark] = RESULTS[RESULT.exec(name ? rest : line)?.[1] ?? ""] ?? [];
    const test = tests.at(-1);
    if (!test || test.status || !status) return undefined;
    test.status = status;
    return mark;
  }

  #readBuild(line: string): void {
    if (line.startsWith("error: could not compile")) {
      const { message = line, file } = this.#compileError ?? {};
      for (const type of ["start", "end"] as const) this.#channel.send({ type, runner: RUNNER });
      this.#channel.send({
        type: "error",
        kind: "build",
        folder: this.#workspace.packageOf(file),
        file,
        message,
      });
      this.#compileError = undefined;
    } else if (/^error(?:\[\w+\])?: /.test(line)) this.#compileError ??= { message: line };
    const path = /^ *--> (.+):\d+:\d+$/.exec(line)?.[1];
    if (path && this.#compileError) this.#compileError.file ??= resolve(this.#workspace.root, path);
  }
}
