import { copyFile, mkdir } from "node:fs/promises";
import { writeNotices } from "./bundle.ts";
import { buildCli } from "./cli.ts";
import { buildLibrary } from "./library.ts";
import { buildPageAssets } from "./pages.ts";
import { buildProbes } from "./probes.ts";
import { buildSandboxAssets } from "./sandbox.ts";
import { markBuilt, sourceDigest } from "./stamp.mjs";
import { buildWorker } from "./worker.ts";

const SQLITE = "node-sqlite3-wasm.wasm";

/** Writes everything under `dist/`: the Worker, its static assets, the command line and the library. */
export async function build(): Promise<void> {
  const digest = sourceDigest();
  await mkdir("dist/assets", { recursive: true });
  await Promise.all([
    buildWorker(),
    buildPageAssets(),
    buildSandboxAssets(),
    buildCli(),
    buildLibrary(),
    buildProbes(),
  ]);
  // SQLite's loader looks for its WebAssembly beside itself.
  await copyFile(`node_modules/node-sqlite3-wasm/dist/${SQLITE}`, `dist/cli/${SQLITE}`);
  await writeNotices();
  markBuilt(digest);
}
