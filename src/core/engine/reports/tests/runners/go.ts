import { explain } from "../failure.ts";
import { countCases, noTests, type Status, type Tally, type TestCase } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { stringField } from "./event-fields.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({ passed: ["PASS", "pass"], failed: ["FAIL", "fail"], skipped: ["SKIP", "skip"] });

const START = /^=== RUN +\S/;
const RESULT = /^ *--- (PASS|FAIL|SKIP): (\S+)(?: \(\d|$)/;
/** A result that shares its line with a test's output, because that had no final newline. */
const RUN_ON_RESULT = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+(?:s| seconds)\)$/;
/** A package's `ok` line. The lookahead rules out TAP's `ok 1` and `ok - name`. */
const PACKAGE_OK = /^ok[ \t]+(?!\d+ |- )(\S+)[ \t]+(?:[\d.]+s\b|\(cached\))/;
const PACKAGE_FAILED = /^FAIL[ \t]+(\S+)[ \t]+(?:[\d.]+s\b|\[(?:build|setup) failed\])/;
const NO_TEST_FILES = /^\?[ \t]+\S+[ \t]+\[no test files\]/;
const MESSAGE = /^\s+\S+\.go:\d+:|^(?=panic: )/;
/** The start of an event is enough, and can be read even where the line is cut short. */
const EVENT =
  /^\{(?:"(?:Time|ImportPath)":"[^"\n]*",)?"Action":"([\w-]+)"(?:,"Package":"([^"\n]*)")?(?:,"Test":"((?:[^"\\\n]|\\.){0,800})")?/;

export const go: Runner = {
  name: "go test",
  sign: signOf(START, RESULT, PACKAGE_OK, PACKAGE_FAILED, NO_TEST_FILES),
  details: { heading: /^ *(?:=== [A-Z]+ +|--- [A-Z]+: )(\S+)/, message: MESSAGE },
  reader(tally): LineReader {
    let results: TestCase[] = [];
    let awaitedResults = 0;
    /** The number of results at the last "PASS" line, which ends a test binary that is run directly. */
    let resultsAtPass = 0;

    function endPackage(line: string, name: string, isOk: boolean): void {
      if (isOk && results.length === 0 && !line.includes("[no tests to run]")) {
        // Without -v, a passing package shows only that at least one test ran.
        tally.addRun({ ...noTests(), passed: 1 });
        tally.isUndercount = true;
      } else addPackage(tally, { name, results, failure: isOk ? undefined : line });
      if (awaitedResults > 0) tally.addFault("unfinished");
      [results, awaitedResults, resultsAtPass] = [[], 0, 0];
    }

    return {
      read(line): void {
        const [, word = "", test] =
          RESULT.exec(line) ?? (awaitedResults > 0 ? RUN_ON_RESULT.exec(line) : null) ?? [];
        const passed = PACKAGE_OK.exec(line)?.[1];
        const ended = passed ?? PACKAGE_FAILED.exec(line)?.[1];
        if (test) {
          results.push({ scope: "", name: test, status: WORDS.get(word) as Status });
          awaitedResults--;
        } else if (ended) endPackage(line, ended, ended === passed);
        else if (START.test(line)) awaitedResults = Math.max(0, awaitedResults) + 1;
        else if (line === "PASS" && results.length > 0) {
          resultsAtPass = results.length;
          tally.markRunEnd();
        } else if (NO_TEST_FILES.test(line)) tally.addRun(noTests());
        else if (line === "FAIL" && results.length === resultsAtPass && tally.counts.failed === 0)
          tally.addFault("crashed", line);
      },
      isInRun: () => awaitedResults > 0 || results.length > resultsAtPass,
      finish(): boolean {
        if (results.length > 0) addPackage(tally, { name: "", results });
        return results.length === resultsAtPass && awaitedResults <= 0;
      },
    };
  },
};

export const goJson: Runner = {
  name: "go test -json",
  sign: signOf(EVENT),
  reader(tally): LineReader {
    const running = new Map<string, TestCase[]>();
    /** The first line that each running test logged. */
    const messages = new Map<string, string>();

    function keepMessage(key: string, event: string): void {
      const output = messages.has(key) ? "" : (stringField(event, "Output") ?? "");
      if (MESSAGE.test(output)) messages.set(key, output);
    }

    return {
      read(line): void {
        const [, action, name = "", test] = EVENT.exec(line) ?? [];
        if (action === "build-fail" || PACKAGE_FAILED.test(line)) tally.addFault("crashed", line);
        if (!action || action.startsWith("build-")) return;
        const results = running.get(name) ?? [];
        const status = WORDS.get(action);
        const key = `${name} ${test}`;
        running.set(name, results);
        if (test && action === "output") keepMessage(key, line);
        else if (status && test) {
          const result = { scope: "", name: test, status };
          if (status === "failed")
            explain(result, messages.get(key)?.replace(MESSAGE, ""), messages.get(key));
          messages.delete(key);
          results.push(result);
        } else if (status) {
          addPackage(tally, { name, results, failure: status === "failed" ? `FAIL ${name}` : undefined });
          running.delete(name);
        }
      },
      isInRun: (line) => running.size > 0 || EVENT.test(line),
      finish(): boolean {
        for (const [name, results] of running) addPackage(tally, { name, results });
        return running.size === 0;
      },
    };
  },
};

interface Package {
  name: string;
  results: TestCase[];
  /** The line that says the package failed. */
  failure?: string;
}

/** Counts subtests instead of their parent. The parent is kept too if it failed while no subtest did. */
function addPackage(tally: Tally, { name: scope, results, failure }: Package): void {
  const parents = new Map<string, boolean>();
  for (const { name, status } of results) {
    if (!name.includes("/")) continue;
    for (const parent of [name.slice(0, name.indexOf("/")), name.slice(0, name.lastIndexOf("/"))])
      parents.set(parent, parents.get(parent) || status === "failed");
  }
  const cases = results
    .filter(({ name, status }) => !parents.has(name) || (status === "failed" && !parents.get(name)))
    .map((test) => ({ ...test, scope }));
  tally.addCases(cases);
  if (failure && countCases(cases).failed === 0) tally.addFault("crashed", failure);
}
