import { relativeInside } from "../copy/paths.ts";
import type { ProbedRun } from "./run-command.ts";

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
  const entries = [...ran].map(([file, counts]): [string, number[]] => {
    const lines = [...counts].filter(([line, count]) => count > (loaded.get(file)?.get(line) ?? 0));
    return [
      relativeInside(root, file) ?? file,
      lines.map(([line]) => line).sort((one, other) => one - other),
    ];
  });
  return Object.fromEntries(entries);
}

function countsIn(observed: readonly ProbedRun[]): Map<string, Map<number, number>> {
  const files = new Map<string, Map<number, number>>();
  for (const event of observed.flatMap(({ events }) => events)) {
    if (event.type !== "lines") continue;
    const counts = files.get(event.file) ?? new Map<number, number>();
    files.set(event.file, counts);
    for (const [line, count] of event.counts) counts.set(line, (counts.get(line) ?? 0) + count);
  }
  return files;
}
