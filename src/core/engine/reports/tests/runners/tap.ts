import type { Budget } from "../../../budget.ts";
import { indentOf } from "../../lines.ts";
import { SCOPE_SEPARATOR, type Tally, type TestCase, totalOf } from "../tally.ts";
import { areComplete, countTotals, isScriptName, type NodeTotals } from "./node-totals.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";
import { countPoint, describePlan, meetsPlan, type TapLevel } from "./tap-levels.ts";
import {
  FAILURE_TOTAL,
  nameOf,
  OPENS_SUBTESTS,
  PLAN,
  POINT,
  ranNoTest,
  statusOf,
  TOTAL,
  VERSION,
} from "./tap-lines.ts";

/** A test point ("ok\n") can be only three bytes long, so the budget must bound how many are kept. */
const POINT_COST = 300;

export const tap: Runner = {
  name: "TAP",
  sign: signOf(
    VERSION,
    /(?:not ok \d+|ok 1)(?: |$)/,
    /1\.\.\d+(?: *#.*)?[\r\n]+(?:ok|not ok|Bail out!|#)/,
    /1\.\.0(?: *#|$)/,
    /(?:not )?ok(?: .*)?[\r\n]+1\.\.\d/,
    /# pass +\d+[\r\n]+# fail +\d/,
  ),
  start: VERSION,
  details: {
    heading: /^ *(?:not )?ok (?:\d+ )?(?:- )?(.+?)(?: # .*)?$/,
    message: /^ +(?:error|message): (?:[|>]-?$)?/,
  },
  reader: (tally, budget) => new TapReader(tally, budget),
};

class TapReader implements LineReader {
  readonly #tally: Tally;
  readonly #budget: Budget;
  #cases: TestCase[] = [];
  #levels: TapLevel[] = [];
  /** Points that came before their subtests, and wait for a closing brace. */
  #held: { indent: number; point: RegExpExecArray }[] = [];
  /** Whether there is more to the stream than lines saying "ok", which any program might print. */
  #isTap = false;
  #hasBailedOut = false;
  #hasFailure = false;
  #isAfterPoint = false;
  #yamlIndent: number | undefined;
  /** The last point, if it had no subtests. */
  #leaf: TestCase | undefined;
  readonly #totals: NodeTotals = new Map();

  constructor(tally: Tally, budget: Budget) {
    this.#budget = budget;
    this.#tally = tally;
  }

  read(line: string): void {
    const indent = indentOf(line);
    const content = line.slice(indent);
    if (this.#skipsYaml(indent, content)) return;
    if (VERSION.test(line)) {
      this.#endStream();
      this.#isTap = true;
    } else if (!this.#hasBailedOut) this.#readContent(indent, content);
  }

  isInRun(): boolean {
    return (
      this.#yamlIndent !== undefined || (this.#isTap && !this.#isStreamComplete() && !this.#hasOnlyTotals())
    );
  }

  finish(): boolean {
    const isInYaml = this.#yamlIndent !== undefined;
    this.#endStream();
    return !isInYaml;
  }

  #skipsYaml(indent: number, content: string): boolean {
    if (this.#isAfterPoint && content === "---") this.#yamlIndent = indent;
    this.#isAfterPoint = false;
    if (this.#yamlIndent === undefined) return false;
    const isInside = indent >= this.#yamlIndent && indent > 0;
    const isOwnKey = indent === this.#yamlIndent;
    if (isOwnKey && this.#leaf?.status === "passed" && ranNoTest(this.#leaf, indent, content)) {
      this.#cases.pop();
      this.#leaf = undefined;
    }
    if (!isInside || (isOwnKey && content === "...")) this.#yamlIndent = undefined;
    return isInside;
  }

  #readContent(indent: number, content: string): void {
    // After a whole stream, a bare "ok" is another runner's.
    if (content === "ok" && this.#isStreamComplete()) return;
    const point = POINT.exec(content);
    const plan = PLAN.exec(content)?.[1];
    if (point) this.#budget.spend(POINT_COST);
    const held = this.#held.at(-1);
    const total = indent === 0 && TOTAL.exec(content);
    if (total) this.#addTotal(total[1] as string, Number(total[2]));
    if (point && OPENS_SUBTESTS.test(content)) this.#held.push({ indent, point });
    else if (point) this.#addPoint(indent, point);
    else if (plan) this.#addPlan(indent, Number(plan));
    else if (content === "}" && held?.indent === indent) {
      this.#held.pop();
      this.#addPoint(indent, held.point);
    } else if (/^Bail out!/i.test(content)) {
      this.#tally.addFault("bailed_out", content);
      this.#hasBailedOut = true;
    } else if (FAILURE_TOTAL.test(content) && !this.#hasFailure)
      this.#tally.addFault("header_failures", content);
  }

  #addTotal(word: string, amount: number): void {
    const isBetweenStreams = !this.#isTap || this.#isStreamComplete() || this.#hasOnlyTotals();
    if (this.#totals.has(word) && isBetweenStreams) this.#endStream();
    this.#totals.set(word, amount);
    if (this.#hasOnlyTotals()) this.#tally.markRunEnd();
  }

  /** Whether only the closing totals were seen, as in the tail of a log. They then replace the points. */
  #hasOnlyTotals(): boolean {
    const { points = 0, plan = 0 } = this.#levels[0] ?? {};
    const hasNoPoints = points === 0 && this.#levels.length <= 1 && this.#held.length === 0;
    return hasNoPoints && areComplete(this.#totals) && totalOf(countTotals(this.#totals)) >= plan;
  }

  #addPoint(indent: number, [, not, number, description = ""]: RegExpExecArray): void {
    if (indent === 0 && number === "1" && (!this.#isTap || this.#isStreamComplete())) this.#endStream();
    // Totals that come before a point are only what a test printed.
    this.#totals.clear();
    const subtests = this.#closeDeeperThan(indent);
    const level = this.#levelAt(indent, subtests);
    const name = nameOf(description);
    // node --test numbers a file that declared no test among the files, and not among the points.
    countPoint(level, level.plan === undefined && isScriptName(name) ? undefined : number);
    this.#isTap ||= number !== undefined || not !== undefined;

    const status = statusOf(not !== undefined, description);
    const inner = this.#cases.slice(subtests);
    for (const test of inner) test.scope = test.scope ? `${name}${SCOPE_SEPARATOR}${test.scope}` : name;
    const addsFailure = status === "failed" && !inner.some((test) => test.status === "failed");
    this.#leaf = inner.length === 0 || addsFailure ? { scope: "", name, status } : undefined;
    if (this.#leaf) this.#cases.push(this.#leaf);
    this.#hasFailure ||= status === "failed";
    this.#isAfterPoint = true;
    if (this.#isStreamComplete()) this.#tally.markRunEnd();
  }

  #addPlan(indent: number, plan: number): void {
    const hasPlan = this.#levels[0]?.indent === 0 && this.#levels[0].plan !== undefined;
    if (indent === 0 && (hasPlan || this.#hasOnlyTotals())) this.#endStream();
    if ((this.#levels.at(-1)?.indent ?? 0) > indent) this.#tally.addFault("unmet_plan");
    this.#levelAt(indent, this.#closeDeeperThan(indent)).plan = plan;
    this.#isTap = true;
    if (this.#isStreamComplete()) this.#tally.markRunEnd();
  }

  #levelAt(indent: number, firstCase: number): TapLevel {
    if (this.#levels.at(-1)?.indent !== indent)
      this.#levels.push({ indent, points: 0, reached: 0, early: new Set(), firstCase });
    return this.#levels.at(-1) as TapLevel;
  }

  /** Closes the deeper levels, checking each against its plan. Returns the index of their first test. */
  #closeDeeperThan(indent: number): number {
    let firstCase = this.#cases.length;
    for (let level = this.#levels.at(-1); level && level.indent > indent; level = this.#levels.at(-1)) {
      if (!meetsPlan(level) && this.#isTap && !this.#hasBailedOut)
        this.#tally.addFault(level.plan === undefined ? "unfinished" : "unmet_plan", describePlan(level));
      firstCase = level.firstCase;
      this.#levels.pop();
    }
    return firstCase;
  }

  #isStreamComplete(): boolean {
    const [stream] = this.#levels;
    return stream?.indent === 0 && this.#levels.length === 1 && meetsPlan(stream);
  }

  #endStream(): void {
    if (this.#hasOnlyTotals()) this.#tally.addRun(countTotals(this.#totals));
    else if (this.#isTap || this.#totals.has("fail")) {
      if (this.#held.length > 0 || this.#levels[0]?.indent !== 0) this.#tally.addFault("unfinished");
      this.#closeDeeperThan(-1);
      this.#tally.addCases(this.#cases);
    }
    [this.#cases, this.#levels, this.#held] = [[], [], []];
    [this.#isTap, this.#hasBailedOut, this.#leaf] = [false, false, undefined];
    this.#totals.clear();
  }
}
