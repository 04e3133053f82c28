import { createHash } from "node:crypto";
import { createReadStream, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { splitNul, tryGit } from "../../repository/git/git.ts";
import { entryAt } from "../../system/files.ts";

/** The files that git tracks, as they are on disk. Outside a repository there are none. */
export async function digestOfTrackedFiles(folder: string): Promise<string> {
  return digestOf(folder, (await listedByGit(folder, ["--recurse-submodules"])) ?? []);
}

/** Every file that is not ignored, tracked or not. */
export async function digestOfWorkingFiles(folder: string): Promise<string> {
  const listed = await listedByGit(folder, ["--cached", "--others", "--exclude-standard"]);
  return digestOf(folder, listed ?? filesUnder(folder, ""));
}

async function listedByGit(root: string, options: readonly string[]): Promise<string[] | undefined> {
  const { ok, stdout } = await tryGit({ root }, ["ls-files", "-z", ...options]);
  return ok ? splitNul(stdout) : undefined;
}

function filesUnder(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules" && !name.startsWith("."))
    .flatMap((entry) =>
      entry.isDirectory() ? filesUnder(root, join(folder, entry.name)) : join(folder, entry.name),
    );
}

/** Names and contents only, so that touching, staging or committing a file changes nothing. */
async function digestOf(folder: string, names: readonly string[]): Promise<string> {
  const hash = createHash("sha256");
  for (const name of [...new Set(names)].sort()) {
    const path = join(folder, name);
    const entry = entryAt(path);
    if (entry?.isSymbolicLink()) hash.update(`${name}\0link\0${readlinkSync(path)}\0`);
    if (!entry?.isFile()) continue;
    hash.update(`${name}\0${entry.size}\0`);
    for await (const chunk of createReadStream(path)) hash.update(chunk);
  }
  return hash.digest("hex");
}
