// What action.yml runs. Plain JavaScript, since the runner fetches this repository as it is, unbuilt.
import { execFileSync } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import { isBuilt } from "./build/stamp.mjs";

const workspace = process.cwd();
process.chdir(join(import.meta.dirname, ".."));
if (!isBuilt()) {
  // Build with the runner's Node, not the project's, and hide the job's tokens from install scripts.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(?:INPUT_|ACTIONS_|NODCHECK_)/.test(name),
  );
  const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = { ...Object.fromEntries(inherited), PATH };
  execFileSync(process.execPath, ["scripts/get-ready.mjs"], { env, stdio: "inherit" });
}
process.chdir(workspace);
await import(new URL("../dist/cli/action.js", import.meta.url).href);
