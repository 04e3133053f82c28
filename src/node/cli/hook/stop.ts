import type { Reply } from "../../hosts/host.ts";
import { snapshotWorkTree } from "../../repository/git/work-tree.ts";
import { entryAt } from "../../system/files.ts";
import { disclosuresPath } from "../disclose/path.ts";
import { forgetBlocks } from "./blocks.ts";
import type { HookContext } from "./events.ts";
import { fetchesUrls } from "./fetches.ts";
import { describe, interrupted, undone } from "./result.ts";

/** Most turns change no file, so the check's code is imported only when there is something to check. */
export async function onStop(context: HookContext): Promise<Reply> {
  const { event, repository, folder, state } = context;
  const { turn, stopped } = state;
  const tree = repository && (await snapshotWorkTree(repository));
  const isUnchanged =
    tree !== undefined && (tree === turn?.tree || (tree === stopped?.tree && stopped.isFinal));
  if (event.exemption === "interrupted")
    return isUnchanged ? {} : { notice: describe(interrupted(tree), folder) };
  if (
    repository &&
    isUnchanged &&
    !(await fetchesUrls(repository, folder, tree)) &&
    !hasNewDisclosure(context)
  )
    return letThrough(context, tree);
  return (await import("./checked-stop.ts")).checkStop(context, tree);
}

/** A disclosure changes no file, but it may turn a standing NOT VERIFIED into a question for a person. */
function hasNewDisclosure({ repository, state }: HookContext): boolean {
  if (!repository || !state.isUnverified || !state.result) return false;
  return (entryAt(disclosuresPath(repository))?.mtimeMs ?? 0) > state.result.at;
}

/** Lets the agent stop with no new check, and repeats an earlier NOT VERIFIED if that still applies. */
function letThrough({ event, sessionId, folder, state }: HookContext, tree: string): Reply {
  if (event.subagent) return {};
  const { turn, result, isUnverified } = state;
  if (turn?.lastBlock) forgetBlocks({ sessionId });
  state.turn = turn && { ...turn, lastBlock: undefined };
  state.stopped = { tree, isFinal: true };
  if (turn?.lastBlock && !isUnverified) {
    // Otherwise `nodcheck last` would give an earlier turn's pass for a task that was given up.
    state.result = undone(turn.lastBlock, tree);
    return { notice: `nodcheck: ${state.result.summary}.` };
  }
  if (!isUnverified || !result) return {};
  const age = result.tree === tree ? "" : " Files have changed since then.";
  return {
    notice: describe(result, folder, `That is from an earlier turn, as this one changed no file.${age}`),
  };
}
