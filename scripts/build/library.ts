import { copyFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import { bundle } from "./bundle.ts";

/** Makes node.js import index.js, instead of bundling a second copy of the core. */
const sharedCore: Plugin = {
  name: "shared-core",
  setup(builder): void {
    builder.onResolve({ filter: /\/core\/index\.ts$/ }, ({ kind }) =>
      kind === "entry-point" ? undefined : { path: "./index.js", external: true },
    );
  },
};

/** Builds the library: a self-contained ES module, a thin wrapper for Node, and their types. */
export async function buildLibrary(): Promise<void> {
  await bundle({
    entryPoints: { index: "./src/core/index.ts", node: "./src/node/library.ts" },
    outdir: "dist/library",
    bundle: true,
    format: "esm",
    target: "es2023",
    external: ["node:*"],
    plugins: [sharedCore],
    // Not minified: a user's bundler does that, and tools that guess a module's format need its lines.
    logLevel: "warning",
  });
  await copyFile("src/core/library/api.d.ts", "dist/library/index.d.ts");
}
