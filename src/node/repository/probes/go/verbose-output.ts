import type { Status } from "../protocol.ts";

const STATUSES: Readonly<Record<string, Status>> = { PASS: "passed", FAIL: "failed", SKIP: "skipped" };
/** These two are not anchored at the start, since a test's output may lack a final newline. */
const TEST_SWITCH = /=== (RUN|PAUSE|CONT|NAME) +(\S*)\n$/;
const RESULT = /( *)--- (PASS|FAIL|SKIP): (\S+) \(-?[\d.]+s\)\n$/;
const LOG = /^ {4}\S+\.go:\d+: /;
/** `-test.v=test2json` marks its own lines with control characters. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are those marks
const MARKS = /[\u000e\u000f\u0016]/g;

interface Test {
  name: string;
  status?: Status;
  logs: string[];
  /** Whatever else was printed while it ran or just after it failed, such as a panic. */
  other: string[];
}

/** Reads what a test binary prints with -v, and works out what it would have printed without. */
export class VerboseOutput {
  /** False if a panic or an exit ended the run, and so hid the tests after it. */
  isComplete = false;
  readonly #tests: Test[] = [];
  readonly #latest = new Map<string, Test>();
  #current: Test | undefined;
  #isInLog = false;

  /** Parses one line, and returns what would be printed in its place without -v. */
  read(marked: string): string {
    const line = marked.replace(MARKS, "");
    this.#isInLog = LOG.test(line) || (this.#isInLog && line.startsWith(" ".repeat(8)) && !RESULT.test(line));
    if (this.#isInLog && this.#current) {
      this.#current.logs.push(line);
      return "";
    }
    const turn = TEST_SWITCH.exec(line);
    if (turn) {
      this.#turnTo(turn[2] ?? "", turn[1] === "RUN");
      return line.slice(0, turn.index);
    }
    const result = RESULT.exec(line);
    if (result) return line.slice(0, result.index) + this.#conclude(result);
    if (/(?:PASS|^FAIL)\n$/.test(line)) [this.isComplete, this.#current] = [true, undefined];
    if (this.#current && this.#current.other.length < 20) this.#current.other.push(line);
    return line;
  }

  /** A test that started and has no result was running when the process died. */
  tests(): { name: string; status: Status; message?: string }[] {
    return this.#tests.map(({ name, status = "failed", logs, other }) => {
      const said = (logs.length > 0 ? logs : other).map((line) => line.trim()).join("\n");
      return { name, status, ...(status === "failed" && said && { message: said }) };
    });
  }

  #turnTo(name: string, isNew: boolean): void {
    if (isNew) {
      const test = { name, logs: [], other: [] };
      this.#tests.push(test);
      this.#latest.set(name, test);
    }
    this.#current = this.#latest.get(name);
  }

  #conclude([line, indent = "", word = "", name = ""]: RegExpExecArray): string {
    this.#turnTo(name, false);
    if (this.#current) this.#current.status = STATUSES[word];
    return word === "FAIL" ? [line, ...(this.#current?.logs ?? [])].join(indent) : "";
  }
}
