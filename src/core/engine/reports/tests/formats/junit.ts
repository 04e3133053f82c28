import type { XmlFormat } from "../../format.ts";
import { type Attributes, countOf, readXml, type XmlReader } from "../../xml.ts";
import { explain } from "../failure.ts";
import { isScriptName } from "../runners/node-totals.ts";
import { countCases, type Status, Tally, type TestCase } from "../tally.ts";
import { reconcile } from "../totals.ts";
import { Suites } from "./junit-suites.ts";

const SKIPPED = /^(?:skip|disabled|not[ _-]?run|ignored|pending|todo|suppressed|untested|filtered)/i;
/** GoogleTest, CTest and Bazel write only "run" or "completed", and add an element for a failure. */
const PASSED = /^(?:pass(?:ed)?|success(?:ful)?|succeeded|ok|flaky|run|executed|completed?)$/i;
/** Surefire counts each attempt at a test in its totals. */
const RERUNS = ["flakyFailure", "flakyError", "rerunFailure", "rerunError"];
/** node --test ends its report with a comment for each of its totals. */
const NODE_TOTAL = /^ (pass|fail|cancelled) (\d{1,9}) $/;

export const junit: XmlFormat<Tally> = {
  name: "JUnit XML",
  syntax: "xml",
  sign: /^<testsuites?(?![\w-])/,
  read(xml, budget): Tally | undefined {
    const reader = new JunitReader();
    return readXml(xml, reader, budget) ? reader.finish() : undefined;
  },
};

class JunitReader implements XmlReader {
  readonly textElements = ["failure", "error"];
  readonly #cases: TestCase[] = [];
  readonly #openCases: TestCase[] = [];
  readonly #suites = new Suites();
  readonly #faults = new Tally();
  readonly #nodeTotals: Partial<Record<string, number>> = {};
  #failed = 0;
  #reruns = 0;
  #message: string | undefined;

  open(element: string, attributes: Attributes): void {
    if (element === "testcase") this.#openCase(attributes);
    else if (element === "failure" || element === "error") this.#fail(attributes);
    else if (element === "skipped") this.#skip();
    else if (element === "testsuite" || element === "testsuites") this.#suites.open(attributes, this.#failed);
    else if (RERUNS.includes(element)) this.#reruns++;
  }

  close(element: string, text?: string): void {
    if (element === "testcase") {
      if (this.#openCases.pop()?.status === "failed") this.#failed++;
    } else if (element === "testsuite" || element === "testsuites") this.#suites.close(element, this.#failed);
    else if (text !== undefined && this.#openCases.length > 0)
      explain(this.#openCases.at(-1) as TestCase, this.#message, text);
  }

  comment(content: string): void {
    const [, word, amount] = NODE_TOTAL.exec(content) ?? [];
    if (word) this.#nodeTotals[word] = Number(amount);
  }

  finish(): Tally {
    const { pass, fail = 0, cancelled = 0 } = this.#nodeTotals;
    const { stated, outerSkipped, understated } = this.#suites;
    const cases = pass === undefined ? this.#cases : this.#cases.filter((test) => !isEmptyFile(test));
    const total = (stated.total ?? 0) - this.#reruns;
    // mocha-junit-reporter lists no pending tests, but counts them in `tests` and in the root's `skipped`.
    const room = total - cases.length + countCases(cases).skipped;
    const skipped = cases.length > 0 ? Math.max(stated.skipped, Math.min(outerSkipped, room)) : 0;
    const tally = reconcile(cases, { total, failed: fail + cancelled, skipped });
    tally.isUndercount = outerSkipped > tally.counts.skipped;
    // node --test writes an empty suite as a case that passed, and no case for a test that has subtests.
    const mostPassed = (pass ?? Infinity) - (this.#cases.length - cases.length);
    tally.counts.passed = Math.max(0, Math.min(tally.counts.passed, mostPassed));
    if (understated !== undefined) tally.addFault("header_failures", understated);
    return tally.addFaults(this.#faults);
  }

  #openCase({ name, classname, status, result, file, line }: Attributes): void {
    const suite = this.#suites.innermost;
    // pytest writes the test that it was interrupted in as a case with no name and no result.
    if (name === undefined && suite?.name === "pytest") this.#faults.addFault("unfinished");
    // node --test gives every case the class "test".
    const scope = classname && classname !== "test" ? classname : (suite?.name ?? "");
    const test: TestCase = {
      scope,
      name: name ?? "",
      status: statusOf(status, result),
    };
    if (file ?? suite?.file) test.file = file ?? suite?.file;
    if (line) test.line = countOf(line);
    this.#cases.push(test);
    this.#openCases.push(test);
  }

  #fail({ message }: Attributes): void {
    const test = this.#openCases.at(-1);
    this.#message = message;
    if (test) test.status = "failed";
    else this.#faults.addFault("crashed", this.#suites.innermost?.name);
  }

  #skip(): void {
    const test = this.#openCases.at(-1);
    if (test?.status === "passed") test.status = "skipped";
  }
}

function isEmptyFile({ scope, name, status }: TestCase): boolean {
  return status === "passed" && scope === "" && isScriptName(name);
}

/** The worse of a test case's `status` and `result` attributes. An unknown word counts as a failure. */
function statusOf(status: string | undefined, result: string | undefined): Status {
  const [first, second] = [meaningOf(status), meaningOf(result)];
  return first === "passed" || second === "failed" ? second : first;
}

function meaningOf(word: string | undefined): Status {
  if (!word || PASSED.test(word)) return "passed";
  return SKIPPED.test(word) ? "skipped" : "failed";
}
