// A session's base must take in others' commits, but never the agent's. HEAD's reflog tells them apart.
import { SECOND } from "../../../../core/lib/time.ts";
import { commitOf, findBase, isAncestor, mergeBase } from "../../../repository/git/base.ts";
import { gitLine } from "../../../repository/git/git.ts";
import type { Repository } from "../../../repository/git/repository.ts";
import { MergeConflict, mergeTrees } from "./merge.ts";
import { type HeadMove, readReflog } from "./reflog.ts";
import type { SessionBase } from "./take.ts";

const BRANCH_SWITCH = /^checkout: |\(abort\): /;
/** Reflog messages for a move to an existing commit. Any other move is assumed to have created its commit. */
const MOVE_TO_EXISTING = /^reset: |^[^:]*\(start\): checkout |^(?:pull|merge|rebase)\b.*: fast-forward/i;
const MERGED_NAME = /^merge (\S+): |^commit \(merge\): Merge branch '([^']+)'(?! of )/;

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
    const history = new History(repository, base, base.head, start);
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
  #head: string;
  tree: string;

  constructor(repository: Repository, base: SessionBase, head: string, tree: string) {
    this.#repository = repository;
    this.#base = base;
    this.#head = head;
    this.tree = tree;
    this.#known.set(head, tree);
  }

  async follow({ commit, parents: [, merged], message }: HeadMove): Promise<void> {
    if (commit === this.#head) return;
    if (this.#known.has(commit) || BRANCH_SWITCH.test(message)) {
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

  /**
   * Whether a merged branch is the agent's own: local, and committed to during the session, as by a subagent.
   */
  async #isOwnBranch(commit: string, message: string): Promise<boolean> {
    const name = MERGED_NAME.exec(message)?.slice(1).join("");
    if (!name || /^FETCH_HEAD$|@\{/.test(name) || this.#known.has(commit)) return false;
    const [remote, main, time] = await Promise.all([
      commitOf(this.#repository, name.replace(/^(?:refs\/remotes\/)?/, "refs/remotes/")),
      findBase(this.#repository),
      gitLine(this.#repository, ["log", "-1", "--no-show-signature", "--format=%ct", commit]),
    ]);
    const isDefault = "name" in main && `/${main.name}`.endsWith(`/${name}`);
    return !remote && !isDefault && Number(time) >= Math.floor(this.#base.at / SECOND);
  }
}

function treeOf(repository: Repository, commit: string): Promise<string> {
  return gitLine(repository, ["rev-parse", `${commit}^{tree}`]);
}
