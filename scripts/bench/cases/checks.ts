import { readFile } from "node:fs/promises";
import type { Benchmark } from "../benchmark.ts";
import { compareThroughput, startContender } from "../throughput.ts";

export const benchmark: Benchmark = async function* () {
  const floor = await readFile(new URL("../floor-worker.js", import.meta.url), "utf8");
  const busy = await compareThroughput(await startContender(), await startContender(floor));
  yield { label: "signed checks a second, to the floor Worker's", atLeast: 0.8, ...busy };
  const oneAtATime = { requests: 300, connections: 1 };
  const quiet = await compareThroughput(await startContender(), await startContender(floor), oneAtATime);
  yield { label: "the same on one connection, where no batch is shared", ...quiet };
};
