/** How many lines or branches are covered, out of how many. */
export interface CoveredCount {
  covered: number;
  total: number;
}

export interface Measured {
  percent: number;
  share?: CoveredCount;
  /** Set for a bare number up to 1: by 0.85 the sender may have meant 85%. */
  mayBeFraction?: boolean;
}

export type CoverageFault = "malformed" | "nothing_measured" | "out_of_range";
export type Figure = Measured | { fault: CoverageFault };

export const METRICS = ["line", "branch"] as const;

export interface CoveredFile extends CoveredCount {
  /** As the report writes it: absolute, relative to some folder, or under a package's name. */
  readonly path: string;
  /** Returns undefined for an unmeasured line, such as a comment. Absent if the report has no line data. */
  isCovered?(line: number): boolean | undefined;
}

/** What a coverage report says. */
export interface Coverage {
  line: Figure;
  branch?: Figure;
  /** The `line` figure counts statements instead of lines, as Go's does. */
  countsStatements?: boolean;
  /** Empty where the report has only its totals. */
  files: CoveredFile[];
  /** The folders that the files' paths start from, where the report names them. */
  roots?: string[];
}

export function fromPercent(percent: number): Figure {
  return percent >= 0 && percent <= 100 ? { percent } : { fault: "out_of_range" };
}

export function fromShare(share: CoveredCount): Figure {
  const { covered, total } = share;
  if (!Number.isSafeInteger(covered) || !Number.isSafeInteger(total)) return { fault: "malformed" };
  if (covered < 0 || covered > total) return { fault: "out_of_range" };
  return total === 0 ? { fault: "nothing_measured" } : { percent: percentOf(share), share };
}

/** Multiplies first to round only once: `57 / 100 * 100` is 56.99999999999999. */
export function percentOf({ covered, total }: CoveredCount): number {
  return (covered * 100) / total;
}

/** To two places and rounded down, so that a figure just under a minimum never reads as equal to it. */
export function shownPercent({ covered, total }: CoveredCount): number {
  return Math.floor((covered * 10_000) / total) / 100;
}

/** The lower of two figures: the sum of the lines that a report lists, and the total that it states. */
export function lowerOf(listed: CoveredCount, stated: CoveredCount | undefined): CoveredCount {
  if (!stated) return listed;
  return listed.total === 0 || percentOf(stated) < percentOf(listed) ? stated : listed;
}

export function noShare(): CoveredCount {
  return { covered: 0, total: 0 };
}

export function addShare(sum: CoveredCount, { covered, total }: CoveredCount): void {
  sum.covered += covered;
  sum.total += total;
}

export function sumShares(parts: Iterable<CoveredCount>): CoveredCount {
  const sum = noShare();
  for (const part of parts) addShare(sum, part);
  return sum;
}
