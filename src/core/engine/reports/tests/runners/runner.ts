import type { Budget } from "../../../budget.ts";
import type { TestCounts } from "../../../finding.ts";
import { noTests, type Tally } from "../tally.ts";
import type { Vocabulary } from "../vocabulary.ts";

export interface Runner {
  name: string;
  /** Detects this runner's output, whole or partial. Tested against the entire log, not line by line. */
  sign: RegExp;
  /** The line that begins a run, if the runner has one. No test can have printed what comes before it. */
  start?: RegExp;
  reader(tally: Tally, budget: Budget): LineReader;
  /** Locates failure messages. `heading` captures a test's name, and `message` marks its message's start. */
  details?: { heading: RegExp; message: RegExp };
}

export interface LineReader {
  /** Called with each line that is not blank, whichever runner wrote it. */
  read(line: string): void;
  /** Whether a run has begun and not ended, so that a line may be a test's title or something that it printed. */
  isInRun(line: string): boolean;
  /** Whether the line is a test's captured output, which may hold a nested run. All readers skip it. */
  isQuoting?(line: string): boolean;
  /** False if a run began and has no summary. */
  finish(): boolean;
}

/** Builds a `sign` that matches a log with any of these lines, allowing trailing blanks. */
export function signOf(...lines: RegExp[]): RegExp {
  const sources = lines.map(({ source }) => source.replaceAll("$", () => "[ \\t]*$"));
  return new RegExp(`^(?:${sources.join("|")})`, "m");
}

/** How many tests a summary accounts for, whatever became of them. */
export function countAll(summary: string): number {
  const amounts = summary.match(/\b\d{1,9}(?= (?!warning|second)[a-z])/g) ?? [];
  return amounts.reduce((sum, amount) => sum + Number(amount), 0);
}

/** Adds up a summary such as "1 failed, 3 passed". Other words are not counted. */
export function countWords(summary: string, words: Vocabulary): TestCounts {
  const counts = noTests();
  for (const [, amount, word = ""] of summary.matchAll(/\b(\d{1,9}) ([a-z]+(?: fail(?:ed)?)?)/g)) {
    const status = words.get(word);
    if (status) counts[status] += Number(amount);
  }
  return counts;
}
