import type { Reply } from "../../hosts/host.ts";
import { snapshotWorkTree } from "../../repository/git/work-tree.ts";
import { takeBase } from "./base/take.ts";
import { forgetBlocks } from "./blocks.ts";
import type { HookContext } from "./events.ts";
import { BLOCK_OPENING, beforeNewCriteria, interrupted } from "./result.ts";

/**
 * Takes the session's first base. Hosts also send a start on resume or compaction, which must not reset it.
 */
export async function onStart({ repository, state, isEnteredMidTurn }: HookContext): Promise<Reply> {
  if (!repository || state.base || isEnteredMidTurn) return {};
  const tree = await snapshotWorkTree(repository);
  state.base = await takeBase(repository, { name: "the session's start", tree });
  state.stopped = { tree, isFinal: true };
  return {};
}

/** Begins a turn, and brings the base up to date. */
export async function onPrompt(context: HookContext): Promise<Reply> {
  const { event, sessionId, repository, state } = context;
  if (event.isAutomatic || event.prompt?.includes(BLOCK_OPENING)) return {};
  forgetBlocks({ sessionId });
  const tree = repository && (await snapshotWorkTree(repository));
  const { turn, stopped } = state;
  if (turn && !stopped && tree !== turn.tree) {
    state.result = turn.lastBlock ?? interrupted(tree);
    state.isUnverified = true;
  }
  // The person may have thrown the unverified work away.
  if (tree === state.base?.tree && tree !== state.result?.tree) state.isUnverified = false;
  if (!state.isUnverified) state.failing = undefined;
  const edited = tree ? await updateBase(context, tree) : [];
  state.turn = { tree, at: Date.now() };
  state.stopped = undefined;
  if (edited.length === 0) return {};
  if (state.result?.outcome === "no_verdict") state.result = beforeNewCriteria(state.result);
  const notice = `nodcheck: your edits to ${edited.join(" and ")} since the agent last stopped now apply.`;
  state.notices = [...(state.notices ?? []), notice];
  return { notice };
}

/**
 * Advances or amends the base. Returns the criteria files that the user edited while the agent was stopped.
 */
async function updateBase(
  { repository, folder, state, isEnteredMidTurn }: HookContext,
  tree: string,
): Promise<string[]> {
  if (!repository) return [];
  const { base, stopped, isUnverified } = state;
  const edits =
    stopped?.tree && stopped.tree !== tree
      ? await (await import("./base/amend.ts")).criteriaEdits(repository, folder, stopped.tree, tree)
      : [];
  if (base && isUnverified) {
    base.tree = await (await import("./base/amend.ts")).amendBase(repository, folder, base, tree, edits);
  } else if (tree !== base?.tree && !isEnteredMidTurn) {
    state.base = await takeBase(repository, { name: "the work before this prompt", tree });
  }
  return edits.map(({ path }) => path);
}
