import { build } from "esbuild";

export async function buildCli(): Promise<void> {
  await build({
    entryPoints: ["src/cli/main.ts"],
    outdir: "dist/cli",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["miniflare", "puppeteer-core"],
    minify: true,
    logLevel: "warning",
  });
}
