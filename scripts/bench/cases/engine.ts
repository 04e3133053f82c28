import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import type { Benchmark } from "../benchmark.ts";

const label = "ten offline criteria, times as fast as promptfoo's assertions";

export const benchmark: Benchmark = async function* () {
  const { PROMPTFOO, PROMPTFOO_NODE = process.execPath } = process.env;
  if (!PROMPTFOO) {
    yield {
      label,
      skipped: "set PROMPTFOO to a folder where it is installed, and PROMPTFOO_NODE to a Node 22",
    };
    return;
  }
  const folder = await mkdtemp(join(tmpdir(), "nodcheck-bench-"));
  try {
    const outfile = join(folder, "race.mjs");
    await build({
      entryPoints: ["scripts/bench/engine-race.ts"],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
    });
    const peer = resolve(PROMPTFOO, "node_modules/promptfoo/dist/src/index.js");
    const env = {
      PROMPTFOO_DISABLE_TELEMETRY: "1",
      PROMPTFOO_DISABLE_UPDATE: "1",
      PROMPTFOO_CONFIG_DIR: folder,
    };
    const { ours, theirs } = JSON.parse(
      execFileSync(PROMPTFOO_NODE, [outfile, peer], { env, encoding: "utf8" }),
    );
    yield {
      label,
      ratio: theirs / ours,
      atLeast: 5,
      measured: `${ours.toFixed(1)} against ${theirs.toFixed(1)} µs`,
    };
  } finally {
    await rm(folder, { recursive: true });
  }
};
