import { relativeInside } from "../copy/paths.ts";
import type { ProbedRun } from "./run-command.ts";

interface FileCounts {
  loads: number;
  byLine: Map<number, number>;
}

/**
 * By file, the lines that ran more often with the selected tests than in a run that only loaded them.
 * Undefined if no probe could see any of the traced files.
 */
export function linesBeyondLoading(
  root: string,
  withTests: readonly ProbedRun[],
  loadingOnly: readonly ProbedRun[],
): Record<string, number[]> | undefined {
  const [ran, loaded] = [countsIn(withTests), countsIn(loadingOnly)];
  if (ran.size === 0) return undefined;
  return Object.fromEntries(
    [...ran].map(([file, counts]) => [relativeInside(root, file) ?? file, beyond(counts, loaded.get(file))]),
  );
}

function beyond(ran: FileCounts, loaded: FileCounts | undefined): number[] {
  // If only the test loads the file, nothing shows which of its lines loading alone runs.
  if (!loaded && ran.loads > 0) return [];
  // A test may also load it once more.
  const scale = loaded?.loads ? Math.max(1, ran.loads / loaded.loads) : 1;
  return [...ran.byLine]
    .flatMap(([line, count]) => (count > scale * (loaded?.byLine.get(line) ?? 0) ? line : []))
    .sort((one, other) => one - other);
}

function countsIn(observed: readonly ProbedRun[]): Map<string, FileCounts> {
  const files = new Map<string, FileCounts>();
  for (const event of observed.flatMap(({ events }) => events)) {
    if (event.type !== "lines") continue;
    const counts = files.get(event.file) ?? { loads: 0, byLine: new Map<number, number>() };
    files.set(event.file, counts);
    counts.loads += event.loads ?? 0;
    for (const [line, count] of event.counts) counts.byLine.set(line, (counts.byLine.get(line) ?? 0) + count);
  }
  return files;
}
