import type { Plugin } from "esbuild";
import { bundle } from "./bundle.ts";

/**
 * Judging is synchronous, so the engine can't load these with `import()`. Most checks need none of them, and
 * loading them all takes as long as a check.
 */
const LIBRARIES = ["re2js", "json-p3", "saxes", "fast-png", "fflate"];

/** Builds each library into a file of its own, which is required when one of its exports is first read. */
export function loadedOnFirstUse(folder: string): Plugin {
  return {
    name: "on-first-use",
    setup(builder): void {
      builder.onStart(async () => {
        await bundle({
          entryPoints: Object.fromEntries(LIBRARIES.map((name) => [name, name])),
          outdir: folder,
          bundle: true,
          format: "cjs",
          minify: true,
        });
      });
      builder.onResolve({ filter: new RegExp(`^(?:${LIBRARIES.join("|")})$`) }, ({ path }) => ({
        path,
        namespace: "library",
      }));
      builder.onResolve({ filter: /./, namespace: "library" }, ({ path }) => ({ path, external: true }));
      builder.onLoad({ filter: /./, namespace: "library" }, async ({ path }) => ({
        contents: `let library;
          for (const name of ${JSON.stringify(Object.keys(await import(path)))})
            Object.defineProperty(exports, name, { enumerable: true, get: () => (library ??= require("./${path}.js"))[name] });`,
      }));
    },
  };
}
