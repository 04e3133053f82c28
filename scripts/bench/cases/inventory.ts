import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { plan, run } from "../../../src/core/engine/run.ts";
import type { Benchmark } from "../benchmark.ts";
import { smallestHeap, tenfoldGrowth } from "../scaling.ts";

const KEYS = 480_000;
const HEAP_LIMIT_MB = 128;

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

export const benchmark: Benchmark = async function* () {
  const large = evidenceWith(KEYS);
  yield await tenfoldGrowth("evidence with 480,000 keys", judge, [large, evidenceWith(KEYS / 10)]);
  yield smallestHeap("480,000 keys", import.meta.url, large, HEAP_LIMIT_MB);
};

if (process.argv[1] === fileURLToPath(import.meta.url)) await judge(readFileSync(0, "utf8"));
