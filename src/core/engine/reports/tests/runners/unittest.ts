import type { TestCase } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({
  passed: ["ok"],
  failed: ["FAIL", "ERROR", "unexpected success"],
  skipped: ["skipped", "expected failure"],
});

const RAN = /^Ran (\d{1,9}) tests?(?: in [\d.]+s|$)/;
const VERDICT = /^(OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$/;
const RUNNING = /^(test\w* \([\w.]+\))(?: \.\.\.(?: |$)|$)/;
const RESULT =
  /(?:^| \.\.\. )(ok|FAIL|ERROR|expected failure|unexpected success|skipped(?= ['"]))(?:$| ['"])/;
const RULE = /^={5,}$/;
const FAILURE = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\w+ \([\w.]+\))/;
/** A line of progress dots with a failure or an error in it, such as `..F.`. */
const FAILING_PROGRESS = /^(?=.*\.)[.sx]*[FE][.sxFE]*$/;

export const unittest: Runner = {
  name: "unittest",
  sign: signOf(RAN, /test\w* \([\w.]+\) \.\.\./, /={70}\r?\n(?:FAIL|ERROR): /),
  details: { heading: FAILURE, message: /^(?=[\w.]*(?:Error|Exception)\b)/ },
  reader(tally): LineReader {
    const cases = new Map<string, TestCase>();
    const started = new Set<string>();
    let ran: number | undefined;
    let running: string | undefined;
    let previous = "";

    function endRun(total: number, [line, verdict, notes = ""]: RegExpExecArray): void {
      const amount = (label: string): number =>
        Number(new RegExp(`(?:^|, )${label}=(\\d{1,9})`, "i").exec(notes)?.[1] ?? 0);
      const failed = amount("failures") + amount("errors") + amount("unexpected successes");
      const skipped = amount("skipped") + amount("skip") + amount("expected failures");
      // Each failing subtest is a failure, so there can be more failures than tests.
      tally.addRun({ passed: Math.max(0, total - failed - skipped), failed, skipped }, cases.values());
      if (verdict === "FAILED" && failed === 0) tally.addFault("crashed", line);
      if (total === 0) tally.addFault("empty_run");
      if (failed === 0 && started.size > cases.size) tally.addFault("unfinished");
      cases.clear();
      started.clear();
      [ran, running] = [undefined, undefined];
    }

    function readResult(line: string): void {
      const failure = RULE.test(previous) && FAILURE.exec(line)?.[1];
      if (failure) cases.set(failure, { scope: "", name: failure, status: "failed" });
      running = RUNNING.exec(line)?.[1] ?? running;
      if (running) started.add(running);
      // What a test prints may come right before its "ok".
      const status = running && WORDS.get(RESULT.exec(line)?.[1] ?? line.slice(-2));
      if (running && status) cases.set(running, { scope: "", name: running, status });
    }

    return {
      read(line): void {
        const total = RAN.exec(line)?.[1];
        const verdict = VERDICT.exec(line);
        if (total) {
          if (ran !== undefined) tally.addFault("unfinished");
          ran = Number(total);
        } else if (verdict && ran !== undefined) endRun(ran, verdict);
        else if (verdict?.[1] === "FAILED" && verdict[2]?.includes("=")) tally.addFault("crashed", line);
        else if (FAILING_PROGRESS.test(line)) running ??= "";
        else readResult(line);
        previous = line;
      },
      isInRun: () => ran !== undefined || running !== undefined,
      finish(): boolean {
        if (cases.size > 0) tally.addCases([...cases.values()]);
        return ran === undefined && running === undefined && cases.size === 0;
      },
    };
  },
};
