/** One figure, as a ratio to something measured in the same run, with its target if it has one. */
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
 * Takes each measurement in turn, round after round; the first round only warms up. A machine's speed can
 * change between rounds, so each is scaled to the typical round before the medians are taken. The ratio of
 * two results is then the median of the rounds' own ratios.
 */
export async function interleave<Name extends string>(
  rounds: number,
  measures: Record<Name, () => Promise<number> | number>,
): Promise<Record<Name, number>> {
  const names = Object.keys(measures) as Name[];
  const taken: number[][] = [];
  for (let round = 0; round <= rounds; round++) {
    const samples: number[] = [];
    for (const name of names) samples.push(await measures[name]());
    if (round > 0) taken.push(samples);
  }
  const typical = median(taken.map(geometricMean));
  const scaled = taken.map((samples) => samples.map((sample) => (sample * typical) / geometricMean(samples)));
  const results = names.map((name, at) => [name, median(scaled.map((samples) => samples[at] as number))]);
  return Object.fromEntries(results);
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
}

function geometricMean(samples: readonly number[]): number {
  return samples.reduce((product, sample) => product * sample) ** (1 / samples.length);
}
