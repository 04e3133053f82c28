import { bundle } from "./bundle.ts";

/** Bundles one script per page, from the top of `src/browser/`, with the shared stylesheet and icon. */
export async function buildPageAssets(): Promise<void> {
  await bundle({
    entryPoints: ["src/browser/*.ts", "src/browser/site.css", "src/browser/icon.svg"],
    outdir: "dist/assets",
    bundle: true,
    format: "esm",
    target: ["chrome111", "firefox119", "safari16.4"],
    loader: { ".svg": "copy" },
    charset: "utf8",
    minify: true,
    logLevel: "warning",
  });
}
