/** A stretch of a source file that holds tests, or could. */
export interface SourceSpan {
  /** Identifies the span across versions of the file. */
  key: string;
  start: number;
  end: number;
  /** Whether the span can be moved to the end of the file without changing its meaning. */
  canMove?: boolean;
}

/** One way of writing tests inside a source file. */
export interface EmbeddedTests {
  files: RegExp;
  /** In order, and not overlapping. */
  find(source: string): SourceSpan[];
  /** Set where the spans are documentation, whose prose may change freely: gives the examples that are run. */
  examplesIn?(documentation: string): string[];
}

/** The span of a match's first group. The pattern needs the `d` flag. */
export function firstGroup(match: RegExpExecArray): Pick<SourceSpan, "start" | "end"> {
  const [start, end] = match.indices?.[1] ?? [match.index, match.index];
  return { start, end };
}
