// Tests may pass on another copy of the project's code, and so say nothing of the change.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { entryAt } from "../../system/files.ts";
import { foldersUpFrom } from "../../system/folders.ts";
import type { Copy } from "../copy/make-copy.ts";
import { relativeInside } from "../copy/paths.ts";
import { tryGit } from "../git/git.ts";

const PYTHON_MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.cfg|setup\.py)$/;
const DECLARED_NAME = /(?<=\bname\s*=\s*["']?)[\w.-]+/g;
const SITE_PACKAGES = /^.*\/(?:site|dist)-packages(?=\/)/;

/** Says which of the files that a run loaded from outside the copy stood in for one of the project's own. */
export async function findShadowingCode(loaded: readonly string[], copy: Copy): Promise<string | undefined> {
  return fromInstalledRelease(loaded, copy) ?? (await fromOtherCheckout(loaded, copy));
}

/** A `src` folder is not on Python's path, so a release of the same package takes its place. */
function fromInstalledRelease(loaded: readonly string[], { copy, files }: Copy): string | undefined {
  const names = files
    .filter(({ path }) => PYTHON_MANIFEST.test(path))
    .flatMap(({ path }) => textOf(join(copy, path)).match(DECLARED_NAME) ?? [])
    .map(normalised);
  const isLoaded = new Set(loaded);
  for (const folder of new Set(loaded.flatMap((file) => SITE_PACKAGES.exec(file) ?? []))) {
    for (const record of existsSync(folder) ? readdirSync(folder) : []) {
      if (!record.endsWith(".dist-info") || !names.includes(normalised(record.replace(/-.*/, "")))) continue;
      // The command itself installed it, from the copy.
      if (textOf(join(folder, record, "direct_url.json")).includes(copy)) continue;
      const installed = textOf(join(folder, record, "RECORD")).match(/^[^,\n]+\.py(?=,)/gm) ?? [];
      const twin = installed.find(
        (path) =>
          isLoaded.has(join(folder, path)) &&
          files.some((own) => own.path.endsWith(`/${path}`) || own.path === path),
      );
      if (twin)
        return `loaded ${twin} from ${folder}, and not from the project. Install the project with \`pip install -e .\`, and activate that environment`;
    }
  }
  return undefined;
}

/** A worktree with no packages of its own finds those of the checkout around it, or of a shared environment. */
async function fromOtherCheckout(loaded: readonly string[], copy: Copy): Promise<string | undefined> {
  const own = new Set(copy.files.map(({ path }) => path));
  const twins = new Map<string, string>();
  for (const file of loaded) {
    const top = foldersUpFrom(dirname(file)).find((folder) => existsSync(join(folder, ".git")));
    const path = top && top !== copy.workTree && relativeInside(top, file);
    if (path && own.has(path)) twins.set(top, path);
  }
  for (const [top, path] of twins) {
    const [ours, theirs] = await Promise.all([firstCommits(copy.workTree), firstCommits(top)]);
    if (ours.some((commit) => theirs.includes(commit)))
      return `loaded ${path} from another checkout, ${top}. Install the dependencies in this one`;
  }
  return undefined;
}

async function firstCommits(root: string): Promise<string[]> {
  const { stdout } = await tryGit({ root }, ["rev-list", "--max-parents=0", "HEAD"]);
  return stdout.toString().match(/\w+/g) ?? [];
}

function normalised(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "_");
}

function textOf(path: string): string {
  return entryAt(path)?.isFile() ? readFileSync(path, "utf8") : "";
}
