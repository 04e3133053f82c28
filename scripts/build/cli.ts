import { rm, writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { type OutputFile, transform } from "esbuild";
import { bundle } from "./bundle.ts";
import { buildConfigSchema } from "./config-schema.ts";
import { loadedOnFirstUse } from "./on-first-use.ts";

const FOLDER = "dist/cli";
/** These run at every prompt, stop or tool call, where loading many small parts would take longer than the work. */
const LOADED_WHOLE = ["src/node/cli/hook/events.ts", "src/node/cli/standing/pre-tool-use.ts"];

/**
 * Splits the command line at each `import()`, so that a command loads only what it needs. The parts are then
 * rewritten as CommonJS, which esbuild can't split, because Node's loader of ES modules is slow to start.
 */
export async function buildCli(): Promise<void> {
  await rm(FOLDER, { recursive: true, force: true });
  const { outputFiles, metafile } = await bundle({
    entryPoints: { main: "src/node/cli/main.ts", action: "src/node/cli/action/main.ts" },
    outdir: FOLDER,
    chunkNames: "part-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    define: { "import.meta.dirname": "__dirname" },
    plugins: [loadedOnFirstUse(FOLDER)],
    minify: true,
    write: false,
    logLevel: "warning",
  });
  await writeFile(join(FOLDER, "package.json"), '{ "type": "commonjs" }\n');
  for (const { path, text } of outputFiles) {
    const entry = metafile.outputs[relative(".", path).replaceAll("\\", "/")]?.entryPoint;
    const isWhole = entry !== undefined && LOADED_WHOLE.includes(entry);
    const { code } = await transform(isWhole ? await withStaticImports(path, outputFiles) : text, {
      format: "cjs",
      target: "node20",
      supported: { "dynamic-import": false },
      banner: text.startsWith("#!") ? "" : '"use strict";',
      minify: true,
    });
    await writeFile(path, code, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  await buildConfigSchema();
}

/** Inlines a chunk's static imports into it. Those behind an `import()` stay separate files. */
async function withStaticImports(entry: string, parts: readonly OutputFile[]): Promise<string> {
  const texts = new Map(parts.map(({ path, text }) => [basename(path), text]));
  const { outputFiles } = await bundle({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    write: false,
    plugins: [
      {
        name: "parts",
        setup({ onResolve, onLoad }): void {
          onResolve({ filter: /./ }, ({ path, kind }) =>
            kind === "dynamic-import" || !texts.has(basename(path))
              ? { path, external: true }
              : { path: basename(path), namespace: "part" },
          );
          onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({ contents: texts.get(path) }));
        },
      },
    ],
  });
  return outputFiles.map(({ text }) => text).join("");
}
