import { indentOf } from "../lines.ts";
import { Tally } from "./tally.ts";
import { failureIn, TEST_DOCUMENT, TRAILING_ERROR } from "./trouble.ts";

/** Looks for failures in the lines of a log that are outside every recognized test run. */
export class StrayFailures {
  readonly #faults = new Tally();
  /** A failure summary. It becomes a fault unless the next line shows that it was only a suite's title. */
  #verdict: string | undefined;
  /** A weaker sign of failure. Dropped if a run ends after it, since a test may have printed it. */
  #suspect: { line: string; isMention: boolean } | undefined;
  #isInDocument = false;
  #hasRunEnded = false;

  finish(): Tally {
    if (this.#verdict) this.#faults.addFault("stray_failure", this.#verdict);
    return this.#suspect ? this.#faults.addFault("trailing_error", this.#suspect.line) : this.#faults;
  }

  read(line: string, isInRun: boolean): void {
    const verdict = this.#verdict;
    const wasHeading =
      verdict && isInRun && indentOf(verdict) > 0 && indentOf(line) === indentOf(verdict) + 2;
    if (verdict && !wasHeading) this.#faults.addFault("stray_failure", verdict);
    this.#verdict = undefined;
    if (isInRun) return;
    this.#isInDocument ||= TEST_DOCUMENT.test(line);
    const failure = failureIn(line);
    if (failure === "verdict" || (failure && this.#isInDocument)) this.#verdict = line;
    else if (failure && !this.#suspect?.isMention) this.#suspect = { line, isMention: true };
    else if (this.#hasRunEnded && TRAILING_ERROR.test(line)) this.#suspect ??= { line, isMention: false };
  }

  /** No test of this run can have printed an earlier mention of failure, so that becomes a fault. */
  startRun(): void {
    if (this.#suspect?.isMention) this.#faults.addFault("trailing_error", this.#suspect.line);
  }

  endRun(): void {
    [this.#suspect, this.#isInDocument, this.#hasRunEnded] = [undefined, false, true];
  }
}
