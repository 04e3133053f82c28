import { bundle } from "./bundle.ts";

/** One file, which is what the tests load, `npm start` serves and wrangler uploads. */
export async function buildWorker(): Promise<void> {
  await bundle({
    entryPoints: ["src/worker/index.ts"],
    outfile: "dist/worker.js",
    bundle: true,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker", "browser"],
    external: ["node:*", "cloudflare:*"],
    // Names are kept, so that a logged error's class and stack can be read.
    minifySyntax: true,
    minifyWhitespace: true,
    sourcemap: true,
    sourcesContent: false,
    logLevel: "warning",
  });
}
