import { cp, rm } from "node:fs/promises";
import { bundle } from "./bundle.ts";

const [SOURCE, FOLDER] = ["src/node/repository/probes", "dist/probes"];
const SCRIPTS = ["node/main", "node/jest-filter", "go/main", "cargo/main"];

/** Builds the files that are loaded into a project's own processes, which may use an older Node. */
export async function buildProbes(): Promise<void> {
  await rm(FOLDER, { recursive: true, force: true });
  await cp(SOURCE, FOLDER, { recursive: true, filter: (path) => !/\.ts$|__pycache__/.test(path) });
  await bundle({
    entryPoints: SCRIPTS.map((name) => `${SOURCE}/${name}.ts`),
    outdir: FOLDER,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node16",
    define: { "import.meta.dirname": "__dirname" },
    // A source URL that is not a file keeps the probe out of the project's coverage report.
    footer: { js: "//# sourceURL=nodcheck:probe" },
    logLevel: "warning",
    logOverride: { "commonjs-variable-in-esm": "silent" },
  });
}
