import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { PythonManifest } from "../../src/sandbox/download.ts";
import { bundle } from "./bundle.ts";

const SOURCE = "src/sandbox";
const BRIDGE = `${SOURCE}/python/bridge`;
const PYODIDE = "dist/assets/sandbox/pyodide";

/** Each part reaches the browser as one WebSocket message, in base64, and this keeps that under 1 MiB. */
const PART_BYTES = 750_000;

const PYODIDE_FILES = {
  "pyodide.mjs": "text/javascript",
  "pyodide.asm.mjs": "text/javascript",
  "pyodide.asm.wasm": "application/wasm",
  "pyodide-lock.json": "application/json",
  "python_stdlib.zip": "application/zip",
};

const packageFile = (name: string): Promise<Buffer> =>
  readFile(createRequire(import.meta.url).resolve(`pyodide/${name}`));

export async function buildSandboxAssets(): Promise<void> {
  await Promise.all([buildScripts(), buildPython()]);
}

async function buildScripts(): Promise<void> {
  await bundle({
    entryPoints: ["page", "python/worker", "javascript/tests", "javascript/solution"].map(
      (name) => `${SOURCE}/${name}.ts`,
    ),
    outdir: "dist/assets/sandbox",
    bundle: true,
    format: "iife",
    target: "es2024",
    minify: true,
    logLevel: "warning",
  });
}

/** Packs Pyodide. That takes seconds, so it is skipped unless Pyodide, the bridge or this script changed. */
async function buildPython(): Promise<void> {
  const names = (await readdir(BRIDGE)).filter((name) => name.endsWith(".py"));
  const bridge = await Promise.all(
    names.map(async (name) => ({ name, source: await readFile(`${BRIDGE}/${name}`, "utf8") })),
  );
  const stamp = createHash("sha256")
    .update(await packageFile("package.json"))
    .update(await readFile("scripts/build/sandbox.ts"))
    .update(JSON.stringify(bridge))
    .digest("hex");
  if ((await readFile(`${PYODIDE}/manifest.json`, "utf8").catch(() => "")).includes(stamp)) return;

  await rm(PYODIDE, { recursive: true, force: true });
  await mkdir(PYODIDE, { recursive: true });
  const files = await Promise.all([
    ...Object.entries(PYODIDE_FILES).map(async ([name, type]) =>
      writeParts(name, type, await packageFile(name)),
    ),
    takeSnapshot(bridge).then((snapshot) => writeParts("snapshot", "application/octet-stream", snapshot)),
  ]);
  await writeFile(`${PYODIDE}/manifest.json`, JSON.stringify({ stamp, files } satisfies PythonManifest));
}

/** The memory of an interpreter that has booted, and imported unittest and the bridge. */
async function takeSnapshot(bridge: { name: string; source: string }[]): Promise<Uint8Array> {
  const { loadPyodide } = await import("pyodide");
  const python = await loadPyodide({ _makeSnapshot: true });
  python.FS.mkdirTree("bridge");
  for (const { name, source } of bridge) python.FS.writeFile(`bridge/${name}`, source);
  python.runPython("import bridge.solution, bridge.tests, dataclasses, typing, unittest.async_case");
  return python.makeMemorySnapshot();
}

async function writeParts(
  name: string,
  type: string,
  bytes: Uint8Array,
): Promise<PythonManifest["files"][number]> {
  const packed = await promisify(gzip)(bytes);
  const parts = Math.ceil(packed.length / PART_BYTES);
  for (let part = 0; part < parts; part++) {
    await writeFile(
      `${PYODIDE}/${name}.${part}`,
      packed.subarray(part * PART_BYTES, (part + 1) * PART_BYTES),
    );
  }
  return { name, type, parts };
}
