#!/usr/bin/env node
import { loadBundle } from "./bundles.ts";

const { dispatch } = loadBundle("./dispatch.js") as typeof import("./dispatch.ts");

// Until a command says otherwise, so that one which crashes or never finishes can't look like a verdict.
process.exitCode = 2;
process.on("uncaughtException", (error) => {
  console.error(`nodcheck: ${error.message}`);
  process.exit(2);
});
void dispatch(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
