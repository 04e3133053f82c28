import { existsSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../../../core/lib/shell.ts";
import { git, gitLine, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

const FETCH_BRANCHES = "origin '+refs/heads/*:refs/remotes/origin/*'";
const USUAL_DEFAULTS = ["main", "master", "trunk"];

/** What a change is compared with. */
export interface Base {
  /** What the output calls it: "main", "origin/main", "HEAD". */
  name: string;
  tree: string;
  /** Absent for a snapshot of a work tree. */
  commit?: string;
}

/** Tell it from a `Base` or a `Repository` with `"noBase" in result`. */
export interface NoBase {
  noBase: "no_repository" | "no_commits" | "unknown_ref" | "shallow" | "unrelated" | "merge_in_progress";
  message: string;
  /** The git command that mends it. */
  mend: string;
}

/** The merge base of `ref` and HEAD. With no `ref`, that of the default branch, or HEAD if there is none. */
export async function findBase(repository: Repository, ref?: string): Promise<Base | NoBase> {
  const [head, wanted] = await Promise.all([commitOf(repository, "HEAD"), ref ?? defaultBranch(repository)]);
  if (!head) {
    const mend = 'git add -A && git commit -m "Start"';
    return { noBase: "no_commits", message: "The repository has no commits yet.", mend };
  }
  if (existsSync(join(repository.gitFolder, "MERGE_HEAD"))) {
    const message = "A merge is in progress, so others' commits can't be told from the change.";
    return { noBase: "merge_in_progress", message, mend: "git merge --continue" };
  }
  // A shallow clone may only lack its default branch, and against HEAD any commit would pass.
  if (!wanted)
    return repository.isShallow ? tooShallow("the default branch") : baseAt(repository, "HEAD", head);
  const name = ref ?? wanted.replace(/^refs\/(?:heads|remotes)\//, "");
  const [tip, isUnclear] = await Promise.all([
    commitOf(repository, wanted),
    ref && isAmbiguous(repository, ref),
  ]);
  if (!tip) return repository.isShallow ? tooShallow(name) : unknown(repository, name);
  if (isUnclear) {
    const message = `More than one ref is called ${name}. Name the base in full, starting with refs/.`;
    return { noBase: "unknown_ref", message, mend: `git show-ref ${shellWord(name)}` };
  }
  const fork = await mergeBase(repository, tip, head);
  if (fork) return baseAt(repository, name, fork);
  if (repository.isShallow) return tooShallow(name);
  const message = `${name} and HEAD have no commit in common. Name another base with --base.`;
  return { noBase: "unrelated", message, mend: "git branch --all" };
}

/** Undefined if `ref` names no commit. */
export async function commitOf(repository: Repository, ref: string): Promise<string | undefined> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const { ok, stdout } = await tryGit(repository, args);
  return ok ? stdout.toString().trim() : undefined;
}

/** Undefined if they have no commit in common. */
export async function mergeBase(repository: Repository, ...commits: string[]): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(repository, ["merge-base", ...commits]);
  return ok ? stdout.toString().trim() : undefined;
}

export async function isAncestor(repository: Repository, older: string, newer: string): Promise<boolean> {
  return (await tryGit(repository, ["merge-base", "--is-ancestor", older, newer])).ok;
}

/** Git would let a new tag `main`, or a local branch `origin/main`, stand in for the one that is meant. */
async function isAmbiguous(repository: Repository, ref: string): Promise<boolean> {
  const args = ["-c", "core.warnAmbiguousRefs=true", "rev-parse", "--verify", "--end-of-options", ref];
  return /refname .* is ambiguous/.test((await tryGit(repository, args)).stderr);
}

export async function baseAt(repository: Repository, name: string, commit: string): Promise<Base> {
  return { name, commit, tree: await gitLine(repository, ["rev-parse", `${commit}^{tree}`]) };
}

/**
 * The default branch's full ref. The remote's is preferred, so that unpushed commits count as part of the
 * change.
 */
async function defaultBranch(repository: Repository): Promise<string | undefined> {
  const [listing, configured] = await Promise.all([
    git(repository, ["for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes"]),
    tryGit(repository, ["config", "init.defaultBranch"]),
  ]);
  const lines = listing.toString().split("\n");
  const targets = new Map(lines.map((line) => line.split(" ") as [string, string]));
  const names = [...USUAL_DEFAULTS, configured.stdout.toString().trim()];
  const found = [
    "refs/remotes/origin/HEAD",
    ...names.map((name) => `refs/remotes/origin/${name}`),
    ...[...targets.keys()].filter((name) => /^refs\/remotes\/[^/]+\/HEAD$/.test(name)),
    ...names.map((name) => `refs/heads/${name}`),
  ].find((name) => targets.has(name));
  return found && (targets.get(found) || found);
}

function tooShallow(name: string): NoBase {
  const message = `This clone is too shallow to hold the merge base with ${name}.`;
  return { noBase: "shallow", message, mend: `git fetch --unshallow ${FETCH_BRANCHES}` };
}

async function unknown(repository: Repository, name: string): Promise<NoBase> {
  const hasOrigin = (await tryGit(repository, ["config", "remote.origin.url"])).ok;
  const isRemote = await commitOf(repository, `origin/${name}`);
  const message = `Git knows no commit called ${name}.${isRemote ? ` Did you mean origin/${name}?` : ""}`;
  const mend = hasOrigin && !isRemote ? `git fetch ${FETCH_BRANCHES}` : "git branch --all";
  return { noBase: "unknown_ref", message, mend };
}
