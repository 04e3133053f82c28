import { mergeBase } from "../../../repository/git/base.ts";
import { changedFiles } from "../../../repository/git/diff.ts";
import type { Repository } from "../../../repository/git/repository.ts";
import { roleOf } from "../../../repository/replay/roles.ts";
import { printable } from "../../../system/terminal.ts";
import type { SessionBase } from "./take.ts";

const MOST_NAMED = 5;

/** A change of branch takes the old branch's tests out of the base, and one of them may have been the task. */
export async function noteOnTestsLeftBehind(
  repository: Repository,
  base: SessionBase,
  carriedTree: string,
): Promise<string | undefined> {
  if (!base.head || carriedTree === base.tree) return undefined;
  const fork = await mergeBase(repository, base.head, "HEAD");
  if (!fork || fork === base.head) return undefined;
  const testsChanged = async (from: string, to: string): Promise<string[]> =>
    (await changedFiles(repository, from, to))
      .map(({ path }) => path)
      .filter((path) => roleOf(path) === "test");
  const ofOldBranch = new Set(await testsChanged(fork, base.head));
  const left = (await testsChanged(carriedTree, base.tree)).filter((path) => ofOldBranch.has(path));
  if (left.length === 0) return undefined;
  const named = printable(left.slice(0, MOST_NAMED).join(", ")) + (left.length > MOST_NAMED ? ", …" : "");
  return `HEAD left the branch that the work began on, so that branch's version of these tests was not checked: ${named}`;
}
