// How the time and the memory of one piece of work depend on the size of its input.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Figure, interleave, milliseconds } from "./benchmark.ts";

const ROUNDS = 7;
/** Parts of the limit at which the heap is capped in turn. */
const HEAP_CAPS = [3 / 8, 1 / 2, 5 / 8, 3 / 4, 7 / 8, 1, 3 / 2];

/** The small input is worked on ten times a round, so that garbage collection falls on both sizes alike. */
export async function tenfoldGrowth(
  label: string,
  work: (input: string) => unknown,
  [large, tenth]: readonly [string, string],
): Promise<Figure> {
  const times = await interleave(ROUNDS, {
    large: () => milliseconds(() => work(large)),
    async tenth() {
      let total = 0;
      for (let n = 0; n < 10; n++) total += await milliseconds(() => work(tenth));
      return total / 10;
    },
  });
  return {
    label: `${label}, to a tenth of its size`,
    measured: `${times.large.toFixed(0)} ms against ${times.tenth.toFixed(0)} ms`,
    ratio: times.large / times.tenth,
    atMost: 12,
  };
}

/** The smallest heap in which the module at `url`, run as a program, gets through its standard input. */
export function smallestHeap(label: string, url: string, input: string, limitMb: number): Figure {
  const cap = HEAP_CAPS.map((part) => part * limitMb).find((megabytes) => {
    const args = [...process.execArgv, `--max-old-space-size=${megabytes}`, fileURLToPath(url)];
    return spawnSync(process.execPath, args, { input, stdio: ["pipe", "ignore", "ignore"] }).status === 0;
  });
  return {
    label: `heap for ${label}, to ${limitMb} MB`,
    measured: cap
      ? `judged under a cap of ${cap} MB, the input and the engine included`
      : "no cap was enough",
    ratio: (cap ?? Infinity) / limitMb,
    atMost: 1,
  };
}
