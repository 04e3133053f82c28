import { appendFileSync, existsSync, readlinkSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "../../../core/lib/shell.ts";
import { Failure } from "../../system/failure.ts";
import { entryAt } from "../../system/files.ts";
import { commitOf } from "../git/base.ts";
import { git, joinNul, NOT_SPARSE, splitNul, tryGit } from "../git/git.ts";
import { openRepository, type Repository } from "../git/repository.ts";
import { listFiles, MODES, type TreeFile } from "../git/trees.ts";
import { relink } from "./links.ts";
import { type Roots, staysInside } from "./paths.ts";

/**
 * Writes a tree into a new clone, so that tests which call git find history and tags but can't reach the user's
 * refs. Gives the tree's files, less the `omitted` ones, which are not written.
 */
export async function checkOut(
  repository: Repository,
  tree: string,
  copy: string,
  omitted: ReadonlySet<string> = new Set(),
): Promise<TreeFile[]> {
  const clone = ["clone", "--quiet", "--shared", "--no-checkout", "--template=", "--origin=origin"];
  const noPush = `--config=remote.origin.pushurl=${join(copy, ".git/no-push")}`;
  await git({ root: dirname(copy) }, [...clone, noPush, "--", repository.root, copy]);
  appendFileSync(join(copy, ".git/objects/info/alternates"), `${repository.objectFolder}\n`);
  // The user's repository writes the files, since its settings hold their line ends and filters.
  const variables = {
    GIT_DIR: repository.gitFolder,
    GIT_WORK_TREE: copy,
    GIT_INDEX_FILE: join(copy, ".git/index"),
  };
  const settings = [...(await withoutPrivateFilters(repository, tree)), ...NOT_SPARSE];
  const inCopy = (args: readonly string[], paths: readonly string[] = []): Promise<Buffer> =>
    git({ ...repository, root: copy }, [...settings, ...args], { variables, input: joinNul(paths) });
  const isSparse = omitted.size > 0;
  const [all] = await Promise.all([
    listFiles(repository, tree),
    inCopy(["read-tree", "--reset", ...(isSparse ? [] : ["-u"]), "--no-recurse-submodules", tree]),
  ]);
  const files = all.filter(({ path }) => !omitted.has(path));
  if (isSparse) {
    const absent = all.map(({ path }) => path).filter((path) => omitted.has(path));
    const present = files.map(({ path }) => path);
    await inCopy(["update-index", "--skip-worktree", "-z", "--stdin"], absent);
    await inCopy(["checkout-index", "--index", "-z", "--stdin"], present);
  }
  const roots = { workTree: repository.root, copy };
  for (const file of files) {
    if (file.mode === MODES.link) mendLink(roots, file.path);
    if (file.mode === MODES.submodule) await checkOutSubmodule(roots, file);
  }
  return files;
}

/**
 * Git options that disable each smudge filter that the tree's .gitattributes files don't name, since one
 * could alter the copy's files.
 */
async function withoutPrivateFilters(repository: Repository, tree: string): Promise<string[]> {
  const listing = ["config", "-z", "--name-only", "--get-regexp", "^filter\\..+\\.(smudge|process)$"];
  const keys = splitNul((await tryGit(repository, listing)).stdout);
  if (keys.length === 0) return [];
  const search = ["grep", "-h", "--no-color", "-e", "filter=", tree, "--", ":(glob)**/.gitattributes"];
  const { stdout } = await tryGit(repository, search, { variables: { GIT_LITERAL_PATHSPECS: "0" } });
  const named = new Set(stdout.toString().split(/\s+/));
  return keys
    .map((key) => key.slice("filter.".length, key.lastIndexOf(".")))
    .filter((name) => !named.has(`filter=${name}`))
    .flatMap((name) => ["smudge=", "process=", "required=false"].map((off) => `filter.${name}.${off}`))
    .flatMap((setting) => ["-c", setting]);
}

/** A link that is absolute, or leaves the tree, would mean something else in the copy. */
function mendLink(roots: Roots, path: string): void {
  const link = join(roots.copy, path);
  if (!entryAt(link)?.isSymbolicLink()) return;
  const text = readlinkSync(link);
  if (staysInside(roots.copy, link, text)) return;
  rmSync(link);
  relink(roots, join(roots.workTree, path), link, text);
}

/** A submodule that the user has not checked out stays empty in the copy too. */
async function checkOutSubmodule({ workTree, copy }: Roots, { path, id }: TreeFile): Promise<void> {
  if (!existsSync(join(workTree, path, ".git"))) return;
  const submodule = await openRepository(join(workTree, path));
  if ("noBase" in submodule || !(await commitOf(submodule, id))) {
    throw new Failure(
      `The submodule ${path} lacks commit ${id.slice(0, 7)}. Run \`git -C ${shellWord(path)} fetch\`.`,
    );
  }
  await checkOut(submodule, id, join(copy, path));
}
