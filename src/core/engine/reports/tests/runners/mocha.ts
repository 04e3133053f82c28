import { noTests, SCOPE_SEPARATOR, type Status } from "../tally.ts";
import { Outline } from "./outline.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";

const PASSING = /^(?: {2}| *(?=\d+ passing \(\d))(\d{1,9}) passing(?: \(\d|$)/;
const FIRST_TEST = /^ {2}[^\s▶].*\r?\n {4}✔ /;
const MORE_TOTALS = /^ *(\d{1,9}) (pending|failing)$/;
const TEST = /^(?: {2})+(?:([✔✓√])|-|(\d+)\)) (.+)/;
const FAILING_DOTS = /^(?: {2}|(?=!*[.․,]))[.․,]*![.․,!]*$/;
const DEEPEST_SUITE = 20;

export const mocha: Runner = {
  name: "Mocha",
  sign: signOf(PASSING, FIRST_TEST),
  details: { heading: /^(?: {2}\d+\) | {5,})(\S.*):$/, message: /^ {5,6}(?=\S)/ },
  reader(tally): LineReader {
    const outline = new Outline(tally);
    /** Failures are numbered as they happen, and again where their details follow the summary. */
    let listedFailures = 0;
    let awaitedDetails = 0;
    let hasListedFailures = false;
    let detailScope: string[] = [];
    let failingDots: string | undefined;
    let isInSummary = false;
    /** A failure in the listing that no "N failing" line has counted yet. */
    let unsummedFailure: string | undefined;

    function startSummary(passed: number): void {
      if (unsummedFailure !== undefined) tally.addFault("unfinished", unsummedFailure);
      const { cases } = outline;
      unsummedFailure = cases.find(({ status }) => status === "failed")?.name ?? failingDots;
      tally.addRun({ ...noTests(), passed });
      for (const test of cases) tally.cases.push(test);
      hasListedFailures = listedFailures > 0;
      [listedFailures, failingDots] = [0, undefined];
    }

    function addTotal(amount: number, word: string): void {
      if (word === "pending") {
        if (isInSummary) tally.counts.skipped += amount;
      } else if (amount > 0) {
        tally.counts.failed += amount;
        [awaitedDetails, unsummedFailure] = [amount, undefined];
      }
    }

    /** Details are headed by a line for each suite, then the test's title and a colon. */
    function readDetailTitle(title: string): void {
      const isLast = title.endsWith(":") || detailScope.length >= DEEPEST_SUITE;
      if (isLast) {
        const scope = detailScope.join(SCOPE_SEPARATOR);
        tally.cases.push({ scope, name: title.replace(/:$/, ""), status: "failed" });
      }
      detailScope = isLast ? [] : [...detailScope, title];
    }

    function readListing(line: string): void {
      const [, tick, number, title] = TEST.exec(line) ?? [];
      if (title === undefined) {
        if (line.startsWith("  ")) outline.addHeading(line, line.trim());
      } else if (number && awaitedDetails > 0) {
        awaitedDetails--;
        if (!hasListedFailures) readDetailTitle(title);
      } else if (!number || Number(number) === listedFailures + 1) {
        const status: Status = tick ? "passed" : number ? "failed" : "skipped";
        if (number) listedFailures++;
        outline.addTest(line, title, status);
      }
    }

    return {
      read(line): void {
        const passed = PASSING.exec(line)?.[1];
        const [, amount, word] = MORE_TOTALS.exec(line) ?? [];
        if (passed) startSummary(Number(passed));
        else if (word) addTotal(Number(amount), word);
        else if (FAILING_DOTS.test(line)) failingDots = line;
        else if (detailScope.length > 0) readDetailTitle(line.trim());
        else readListing(line);
        isInSummary = passed !== undefined;
      },
      // Other runners use the same marks but indent their summaries, so after a pass only an unindented line
      // can be a test's output.
      isInRun: (line) =>
        TEST.test(line) || (!line.startsWith(" ") && outline.cases.at(-1)?.status === "passed"),
      finish: () =>
        !unsummedFailure && !failingDots && outline.cases.every(({ status }) => status === "skipped"),
    };
  },
};
