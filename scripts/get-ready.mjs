// Installs and builds what is absent or stale, so that each npm script works on a fresh clone.
// Plain JavaScript: nothing that reads TypeScript is installed yet.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { isBuilt } from "./build/stamp.mjs";

/** @type {(path: string) => { version: string, dependencies?: object, devDependencies?: object }} */
const readManifest = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @type {(dependency: [name: string, version: unknown]) => boolean} */
const isInstalled = ([name, version]) => {
  const path = `node_modules/${name}/package.json`;
  return existsSync(path) && readManifest(path).version === version;
};

const { dependencies, devDependencies } = readManifest("package.json");
if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  execSync("npm ci --include=dev --no-audit --no-fund", { stdio: "inherit" });
}
if (!isBuilt()) execSync("npm run --silent build", { stdio: "inherit" });
