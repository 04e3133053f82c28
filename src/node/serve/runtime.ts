import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type * as miniflare from "miniflare";
import type * as puppeteer from "puppeteer-core";
import { devDependencies } from "../../../package.json";
import { packagePath } from "../package-path.ts";
import { Failure } from "../system/failure.ts";
import { cacheFolder } from "../system/folders.ts";
import { warn } from "../system/terminal.ts";

/** Packages that are ten times nodcheck's size, and that only serving and rendering need. */
interface Runtimes {
  miniflare: typeof miniflare;
  "puppeteer-core": typeof puppeteer;
}

/** Loads the pinned version from beside nodcheck, or else from the user's cache, installing it if needed. */
export async function loadRuntime<Name extends keyof Runtimes>(name: Name): Promise<Runtimes[Name]> {
  const version = devDependencies[name];
  const beside = createRequire(packagePath("package.json"));
  if (installedVersion(beside, name) === version) return beside(name);
  const folder = join(cacheFolder(), `${name}-${version}`);
  if (!existsSync(folder)) await install(`${name}@${version}`, folder);
  return createRequire(join(folder, "package.json"))(name);
}

function installedVersion(require: NodeJS.Require, name: string): string | undefined {
  try {
    return require(`${name}/package.json`).version;
  } catch {
    return undefined;
  }
}

/** Installs into a temporary folder and renames it, so that `folder` is never half installed. */
async function install(spec: string, folder: string): Promise<void> {
  warn(`Installing ${spec} into ${folder}. This happens once.`);
  let draft: string | undefined;
  try {
    await mkdir(dirname(folder), { recursive: true });
    draft = await mkdtemp(`${folder}.draft-`);
    await writeFile(join(draft, "package.json"), '{ "private": true }\n');
    // `--prefix` and `--no-global` override what a surrounding npm or npx has put in the environment.
    const options = ["--prefix=.", "--no-global", "--include=optional", "--ignore-scripts", "--no-audit"];
    await promisify(execFile)("npm", ["install", spec, ...options, "--loglevel=error"], {
      cwd: draft,
      shell: process.platform === "win32",
    });
    await rename(draft, folder);
  } catch (error) {
    // Another nodcheck may have installed it meanwhile.
    if (existsSync(folder)) return;
    const { stderr, message } = error as Error & { stderr?: string };
    const cause = (stderr || message).trim().split("\n").slice(0, 2).join("; ");
    throw new Failure(
      `${spec} could not be installed into ${dirname(folder)} (${cause}). Check that npm runs and reaches its registry, or run \`npm install ${spec}\` where nodcheck is installed.`,
    );
  } finally {
    if (draft) await rm(draft, { recursive: true, force: true });
  }
}
