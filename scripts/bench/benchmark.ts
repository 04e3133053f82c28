/** One figure, as a ratio to something measured in the same run, with its target. */
export interface Figure {
  label: string;
  /** The two measurements behind the ratio, with their units. */
  measured: string;
  ratio: number;
  atLeast?: number;
  atMost?: number;
}

/** What each file in cases/ exports as `benchmark`. */
export type Benchmark = () => AsyncIterable<Figure | { label: string; skipped: string }>;

/**
 * Takes each measurement in turn, round after round, so that a change in the machine's load falls on
 * all alike. Returns their medians. The first round only warms up.
 */
export async function interleave<Name extends string>(
  rounds: number,
  measures: Record<Name, () => Promise<number> | number>,
): Promise<Record<Name, number>> {
  const series = (Object.keys(measures) as Name[]).map((name) => ({ name, samples: [] as number[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { name, samples } of series) {
      const sample = await measures[name]();
      if (round > 0) samples.push(sample);
    }
  }
  return Object.fromEntries(series.map(({ name, samples }) => [name, median(samples)])) as Record<
    Name,
    number
  >;
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
}
