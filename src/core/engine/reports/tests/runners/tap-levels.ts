/** The top level of a TAP stream, or one test's subtests. A point is an "ok" or "not ok" line. */
export interface TapLevel {
  indent: number;
  plan?: number;
  points: number;
  /** Every number up to this one has been seen. Those that came out of order wait in `early`. */
  reached: number;
  early: Set<number>;
  /** The index of this level's first test in the stream's list of tests. */
  firstCase: number;
}

export function countPoint(level: TapLevel, number: string | undefined): void {
  level.points++;
  level.early.add(Number(number ?? level.points));
  while (level.early.delete(level.reached + 1)) level.reached++;
}

export function meetsPlan({ plan, points, reached }: TapLevel): boolean {
  return plan === points && plan === reached;
}

export function describePlan({ plan, points }: TapLevel): string | undefined {
  return plan === undefined ? undefined : `${points} reported, ${plan} planned`;
}
