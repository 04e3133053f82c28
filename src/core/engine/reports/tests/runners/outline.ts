import { indentOf } from "../../lines.ts";
import { SCOPE_SEPARATOR, type Status, type Tally, type TestCase } from "../tally.ts";

const DURATION = / \(?\d[\d.]{0,12} ?m?s\)?$/;
const SCOPE_CHARACTERS = 300;

/**
 * Collects tests that are listed under indented headings. It resets whenever any run ends, because runners
 * use the same marks (such as ✓) and the earlier lines belonged to that run.
 */
export class Outline {
  readonly #tally: Tally;
  #runs = 0;
  #headings: { indent: number; scope: string }[] = [];
  #cases: TestCase[] = [];

  constructor(tally: Tally) {
    this.#tally = tally;
  }

  /** The tests listed since the last summary. */
  get cases(): TestCase[] {
    this.#forgetEarlierRun();
    return this.#cases;
  }

  addHeading(line: string, title: string): void {
    const indent = indentOf(line);
    const outer = this.#scopeAt(indent);
    const scope = outer ? `${outer}${SCOPE_SEPARATOR}${title}` : title;
    this.#headings.push({ indent, scope: scope.slice(-SCOPE_CHARACTERS) });
  }

  addTest(line: string, title: string, status: Status): void {
    const scope = this.#scopeAt(indentOf(line));
    this.#cases.push({ scope, name: title.replace(DURATION, ""), status });
  }

  /** Whether the line is level with the innermost open heading, and has its title. */
  endsHeading(line: string, title: string): boolean {
    const indent = indentOf(line);
    this.#scopeAt(indent + 1);
    const heading = this.#headings.at(-1);
    const isEnd = heading?.indent === indent && heading.scope.endsWith(title.slice(-SCOPE_CHARACTERS));
    if (isEnd) this.#headings.pop();
    return isEnd;
  }

  #scopeAt(indent: number): string {
    this.#forgetEarlierRun();
    while ((this.#headings.at(-1)?.indent ?? -1) >= indent) this.#headings.pop();
    return this.#headings.at(-1)?.scope ?? "";
  }

  #forgetEarlierRun(): void {
    if (this.#runs === this.#tally.runs) return;
    this.#runs = this.#tally.runs;
    this.#headings = [];
    this.#cases = [];
  }
}
