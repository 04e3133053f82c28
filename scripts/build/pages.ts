import { build } from "esbuild";

/** Each script at the top of `src/client/pages/` is one page's. The stylesheet and icon are every page's. */
export async function buildPageAssets(): Promise<void> {
  await build({
    entryPoints: ["src/client/pages/*.ts", "src/client/pages/site.css", "src/client/pages/icon.svg"],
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
