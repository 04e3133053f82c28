import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { baseAt, commitOf, mergeBase } from "../../repository/git/base.ts";
import { changedFiles } from "../../repository/git/diff.ts";
import { openRepository } from "../../repository/git/repository.ts";
import { snapshotWorkTree } from "../../repository/git/work-tree.ts";
import { Failure } from "../../system/failure.ts";
import { foldersUpFrom } from "../../system/folders.ts";
import { filesAtBase } from "../change/base-files.ts";
import type { Comparison } from "../change/comparison.ts";
import { guardCriteria, tryToRead } from "../change/guard.ts";
import { alterations } from "../criteria/additions.ts";
import type { Config } from "../criteria/config.ts";
import { type Files, ON_DISK } from "../criteria/files.ts";
import { locateAll } from "../criteria/references.ts";
import type { Source } from "../criteria/source.ts";

interface Commits {
  /** The target branch as the receiver named it, and its latest commit. */
  ref: string;
  tip: string;
  base: string;
  /** The judged commit, if this clone has it. */
  work: string | undefined;
}

type Checkout = Pick<Comparison, "repository" | "tree">;

/** The checkout that holds the criteria file, which may be a second one. Undefined if none does that has these commits. */
export async function checkoutOf(
  criteria: string,
  commits: readonly string[],
): Promise<Checkout | undefined> {
  const folder = foldersUpFrom(dirname(resolve(criteria))).find(existsSync) ?? ".";
  const repository = await openRepository(folder);
  if ("noBase" in repository) return undefined;
  const found = await Promise.all(commits.map((commit) => commitOf(repository, commit)));
  return found.every(Boolean) ? { repository, tree: await snapshotWorkTree(repository) } : undefined;
}

/**
 * Cautions on how the criteria that a record met may not be those that will hold once it is merged, and a note on the
 * change's own commands and files, whose claims look like any other.
 */
export async function remarksOnCriteria(
  checkout: Checkout,
  criteria: string,
  { ref, tip, base, work }: Commits,
): Promise<Record<"cautions" | "notes", string[]>> {
  const isOutdated = base !== tip && (await isAlteredSince(checkout, tip, criteria).catch(() => true));
  const comparison = await compareWith(checkout, base);
  const [before, now] = await stepsThenAndNow(comparison, criteria);
  const added = now.filter((step) => !before.includes(step)).map((step) => step.replace(/^run /, ""));
  const notes =
    added.length > 0 ? [`Evidence whose command or file the change chose: ${added.join(", ")}`] : [];
  const cautions = [
    isOutdated && `${ref} has since changed what ${criteria} asks. The record is of the earlier version.`,
    (await altersCriteria(checkout, base, work, criteria)) &&
      `The change drops or alters what ${criteria} asks. Once it is merged, its version holds.`,
    (await lacksCriteria(comparison, criteria)) &&
      `The base has no ${criteria}. If the change adds it, the sender chose what it asks and runs.`,
    addsEarlyCommand(before, now) &&
      `${criteria} gains a command ahead of an old one, or of the reading of a file, so it may have changed what that saw.`,
  ].filter((caution) => caution !== false);
  return { cautions, notes };
}

/** Compares the criteria file with the base's, since a reviewer's checkout holds the sender's version. */
export async function isAlteredSince(checkout: Checkout, base: string, criteria: string): Promise<boolean> {
  return (await guardCriteria(criteria, await compareWith(checkout, base), [])).notes.length > 0;
}

/**
 * `check --base` runs added commands last. But a plain check keeps the file's order, and reads files after every
 * command, and a record doesn't say which it was.
 */
function addsEarlyCommand(before: readonly string[], now: readonly string[]): boolean {
  const lastOld = now.findLastIndex((step) => before.includes(step));
  return now.slice(0, lastOld + 1).some((step) => step.startsWith("run ") && !before.includes(step));
}

async function stepsThenAndNow(comparison: Comparison, criteria: string): Promise<[string[], string[]]> {
  const stepsIn = async (files: Files): Promise<string[]> => {
    const source = await tryToRead(criteria, files);
    const { run, files: read, outputs } = source instanceof Failure ? ({} as Config) : source.config;
    return Object.keys({ ...run, ...read, ...outputs }).map((key) => (run?.[key] ? `run ${key}` : key));
  };
  return [await stepsIn(filesAtBase(comparison)), await stepsIn(ON_DISK)];
}

/**
 * Whether the commit `work` drops or alters what `criteria` asked where it left `base`. A checkout of another
 * branch doesn't show that, and nor does a record that was judged by the base's version.
 */
async function altersCriteria(
  checkout: Checkout,
  base: string,
  work: string | undefined,
  criteria: string,
): Promise<boolean> {
  const fork = work && (await mergeBase(checkout.repository, base, work));
  if (!work || !fork) return false;
  const earlier = await sourceAt(checkout, fork, criteria);
  if (!earlier) return false;
  const later = await sourceAt(checkout, work, criteria);
  if (!later) return true;
  const { criteria: lost, fields } = alterations(earlier, later);
  return lost.length > 0 || fields.length > 0;
}

/** Whether the base has no such criteria, though they lie in the repository. */
async function lacksCriteria(comparison: Comparison, criteria: string): Promise<boolean> {
  const located = await locateAll(criteria, process.cwd(), ON_DISK);
  const files = located.flatMap(({ path }) => (existsSync(path) ? realpathSync(path) : []));
  return comparison.files.some(
    ({ before, path }) => before?.path !== path && files.includes(join(comparison.repository.root, path)),
  );
}

/** Undefined if that commit lacks the criteria, or they can't be read there. */
async function sourceAt(checkout: Checkout, commit: string, criteria: string): Promise<Source | undefined> {
  const comparison = await compareWith(checkout, commit);
  const files = filesAtBase(comparison);
  // `filesAtBase` would take these from the disk.
  const lacking = new Set(
    comparison.files.flatMap(({ before, path }) =>
      before?.path === path ? [] : join(checkout.repository.root, path),
    ),
  );
  const source = await tryToRead(criteria, {
    exists: (path) => !lacking.has(path) && files.exists(path),
    under: (folder, depth) => files.under(folder, depth).filter((path) => !lacking.has(path)),
    async read(path) {
      if (lacking.has(path)) throw new Failure(`${commit} has no ${path}.`);
      return files.read(path);
    },
  });
  return source instanceof Failure ? undefined : source;
}

async function compareWith({ repository, tree }: Checkout, commit: string): Promise<Comparison> {
  const base = await baseAt(repository, commit, commit);
  return { repository, base, tree, files: await changedFiles(repository, base.tree, tree) };
}
