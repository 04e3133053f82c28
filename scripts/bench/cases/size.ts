import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import type { Benchmark } from "../benchmark.ts";

export const benchmark: Benchmark = async function* () {
  const bytes = gzipSync(await readFile("dist/worker.js")).length;
  yield {
    label: "the Worker gzipped, to 1 MB",
    ratio: bytes / 1e6,
    atMost: 1,
    measured: `${Math.round(bytes / 1e3)} KB`,
  };
};
