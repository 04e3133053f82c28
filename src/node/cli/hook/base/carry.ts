// A session's base must take in others' commits, but never the agent's. HEAD's reflog tells them apart.
import { SECOND } from "../../../../core/lib/time.ts";
import { commitOf, findBase, isAncestor, mergeBase } from "../../../repository/git/base.ts";
import { gitLine } from "../../../repository/git/git.ts";
import type { Repository } from "../../../repository/git/repository.ts";
import { MergeConflict, mergeTrees } from "./merge.ts";
import { BRANCH_SWITCH, type HeadMove, MOVE_TO_EXISTING, readReflog } from "./reflog.ts";
import type { SessionBase } from "./take.ts";

const MERGE = /^(?:merge |commit \(merge\))/;
/** A branch's reflog messages for a move to a commit that was not made on it. */
const MOVE_TO_OTHERS = /^(?:branch|reset|fetch|clone)\b|fast-forward/i;
const NAMED_BRANCH =
  /^merge (\S+): |^commit \(merge\): Merge branch '([^']+)'(?! of )|^(?:checkout: moving from \S+ to|reset: moving to|rebase.*\(start\): checkout) (\S+)$/;

/** The base's tree, with what a pull, rebase or change of branch has brought in. Undefined if that can't be done. */
export async function carryBase(repository: Repository, base: SessionBase): Promise<string | undefined> {
  const [head, merging] = await Promise.all(["HEAD", "MERGE_HEAD"].map((ref) => commitOf(repository, ref)));
  if (!base.head || !base.commit || (head === base.head && !merging)) return base.tree;
  const reflog = await readReflog(repository);
  const since = reflog.findLastIndex(({ id }) => id === base.lastMove);
  if (!head || since < 0 || reflog[0]?.commit !== head) {
    // With no record of how HEAD moved, commits on top of the base can only be taken for the agent's.
    return (await isAncestor(repository, base.head, "HEAD")) ? base.tree : undefined;
  }
  try {
    const start = await treeOf(repository, base.commit);
    const history = new History(repository, base, reflog.slice(since), base.head, start);
    for (const move of reflog.slice(0, since).reverse()) await history.follow(move);
    const carried = merging ? await history.takeIn(merging) : history.tree;
    return await mergeTrees(repository, start, base.tree, carried);
  } catch (error) {
    if (error instanceof MergeConflict) return undefined;
    throw error;
  }
}

/** Follows HEAD from move to move, keeping the tree that it would have if the agent had committed nothing. */
class History {
  readonly #repository: Repository;
  readonly #base: SessionBase;
  /**
   * By commit, the tree without the agent's work: for the session's first commit and each that the agent
   * made.
   */
  readonly #known = new Map<string, string>();
  /** The commits that HEAD was at before the session. A commit's time can't show that within one second. */
  readonly #earlier: ReadonlySet<string>;
  #head: string;
  tree: string;

  constructor(repository: Repository, base: SessionBase, earlier: HeadMove[], head: string, tree: string) {
    this.#repository = repository;
    this.#base = base;
    this.#earlier = new Set(earlier.map(({ commit }) => commit));
    this.#head = head;
    this.tree = tree;
    this.#known.set(head, tree);
  }

  async follow({ commit, parents: [, merged], message }: HeadMove): Promise<void> {
    if (commit === this.#head) return;
    if (BRANCH_SWITCH.test(message) && (await this.#isOwnBranch(commit, message))) {
      this.tree = await this.#withoutAgent(await this.#forkOf(commit));
      this.#known.set(commit, this.tree);
    } else if (this.#known.has(commit) || BRANCH_SWITCH.test(message)) {
      this.tree = await this.#withoutAgent(commit);
    } else if (MOVE_TO_EXISTING.test(message) && !(await this.#isOwnBranch(commit, message))) {
      this.tree = await this.takeIn(commit);
    } else {
      if (merged && !(await this.#isOwnBranch(merged, message))) this.tree = await this.takeIn(merged);
      this.#known.set(commit, this.tree);
    }
    this.#head = commit;
  }

  /** Adds what `commit` has and HEAD lacks. A move backwards adds nothing, so a dropped commit stays in the base. */
  async takeIn(commit: string): Promise<string> {
    const ancestor = await mergeBase(this.#repository, commit, this.#head);
    if (!ancestor) throw new MergeConflict();
    const [from, to] = await Promise.all([this.#withoutAgent(ancestor), this.#withoutAgent(commit)]);
    return mergeTrees(this.#repository, from, this.tree, to);
  }

  /** A commit's tree with the agent's changes undone, since others may have built on the agent's commits. */
  async #withoutAgent(commit: string): Promise<string> {
    const tree = await treeOf(this.#repository, commit);
    const shared = await mergeBase(this.#repository, commit, ...this.#known.keys());
    const known = shared && this.#known.get(shared);
    return known ? mergeTrees(this.#repository, await treeOf(this.#repository, shared), known, tree) : tree;
  }

  /** Where a branch left the session's commits or the default branch, whichever is later. */
  async #forkOf(commit: string): Promise<string> {
    const main = await findBase(this.#repository);
    // The agent may since have merged the branch into the default one.
    const tip = "name" in main && !(await isAncestor(this.#repository, commit, main.name)) ? [main.name] : [];
    return (await mergeBase(this.#repository, commit, ...this.#known.keys(), ...tip)) ?? this.#head;
  }

  /**
   * Whether the branch that a move names is the agent's own: committed to in this repository during the session, as
   * in another worktree or by a subagent.
   */
  async #isOwnBranch(commit: string, message: string): Promise<boolean> {
    const name = NAMED_BRANCH.exec(message)?.slice(1).join("");
    const isSeen = this.#known.has(commit) || this.#earlier.has(commit);
    if (!name || /^FETCH_HEAD$|@\{/.test(name) || isSeen) return false;
    const [remote, main, time, moves] = await Promise.all([
      commitOf(this.#repository, name.replace(/^(?:refs\/remotes\/)?/, "refs/remotes/")),
      findBase(this.#repository),
      gitLine(this.#repository, ["log", "-1", "--no-show-signature", "--format=%ct", commit]),
      readReflog(this.#repository, 1, `refs/heads/${name}`),
    ]);
    const isDefault = "name" in main && `/${main.name}`.endsWith(`/${name}`);
    // A merged branch may have been deleted since, and its reflog with it.
    const isLocal = MERGE.test(message) ? !remote : moves.some((move) => !MOVE_TO_OTHERS.test(move.message));
    return isLocal && !isDefault && Number(time) >= Math.floor(this.#base.at / SECOND);
  }
}

function treeOf(repository: Repository, commit: string): Promise<string> {
  return gitLine(repository, ["rev-parse", `${commit}^{tree}`]);
}
