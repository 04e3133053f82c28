#!/usr/bin/env node
import module from "node:module";

// Node 22's compile cache speeds up later runs. It covers only the modules that are loaded after this call.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();

// Start at 2 (no verdict), so that a command that crashes or never finishes can't look like a pass or a fail.
process.exitCode = 2;
process.on("uncaughtException", (error) => {
  console.error(`nodcheck: ${error.message}`);
  process.exit(2);
});
void import("./dispatch.ts").then(async ({ dispatch }) => {
  process.exitCode = await dispatch(process.argv.slice(2));
});
