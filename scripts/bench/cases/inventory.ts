import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { plan, run } from "../../../src/core/engine/run.ts";
import { type Benchmark, type Figure, interleave, milliseconds } from "../benchmark.ts";

const KEYS = 480_000;
const HEAP_LIMIT_MB = 128;
const HEAP_CAPS_MB = [48, 64, 80, 96, 112, 128, 192];
const ROUNDS = 5;

/**
 * Both scan all the evidence: the first classifies every value, and the second searches for a similar key.
 */
const CRITERIA = ["all tests pass", "there is a changelog"];
const NETWORK = { fetch, allowPrivate: false, origin: "http://localhost" };

/** Evidence as a request's body has it. */
function evidenceWith(keys: number): string {
  const members = Array.from({ length: keys }, (_, n) => `"row_${n}":${n % 1_000}`);
  return `{${members.join(",")},"test_log":"9 passed in 0.12s","CHANGELOG.md":"v2"}`;
}

async function judge(body: string): Promise<void> {
  const results = await run(plan({ criteria: CRITERIA, evidence: JSON.parse(body) }), NETWORK);
  if (results.some(({ finding }) => finding.outcome !== "met")) throw new Error("The evidence did not pass.");
}

/** The small evidence is judged ten times a round, so that pauses to collect garbage fall on both sizes alike. */
async function growth(large: string, small: string): Promise<Figure> {
  const times = await interleave(ROUNDS, {
    large: () => milliseconds(() => judge(large)),
    small: async () => {
      let total = 0;
      for (let n = 0; n < 10; n++) total += await milliseconds(() => judge(small));
      return total / 10;
    },
  });
  return {
    label: "evidence with 480,000 keys, to 48,000",
    measured: `${times.large.toFixed(0)} ms against ${times.small.toFixed(0)} ms`,
    ratio: times.large / times.small,
    atMost: 12,
  };
}

/** The smallest heap in which this file, run as a program, judges the evidence. */
function heap(body: string): Figure {
  const cap = HEAP_CAPS_MB.find((megabytes) => {
    const args = [...process.execArgv, `--max-old-space-size=${megabytes}`, fileURLToPath(import.meta.url)];
    return (
      spawnSync(process.execPath, args, { input: body, stdio: ["pipe", "ignore", "ignore"] }).status === 0
    );
  });
  return {
    label: `heap for 480,000 keys, to ${HEAP_LIMIT_MB} MB`,
    measured: cap ? `judged under a cap of ${cap} MB, the body and the engine included` : "no cap was enough",
    ratio: (cap ?? Infinity) / HEAP_LIMIT_MB,
    atMost: 1,
  };
}

export const benchmark: Benchmark = async function* () {
  const large = evidenceWith(KEYS);
  yield await growth(large, evidenceWith(KEYS / 10));
  yield heap(large);
};

if (process.argv[1] === fileURLToPath(import.meta.url)) await judge(readFileSync(0, "utf8"));
