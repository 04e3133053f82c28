import { tryGit } from "../../../repository/git/git.ts";
import type { Repository } from "../../../repository/git/repository.ts";

export const BRANCH_SWITCH = /^checkout: |\(abort\): /;
/** Reflog messages for a move to an existing commit. Any other move is assumed to have created its commit. */
export const MOVE_TO_EXISTING =
  /^reset: |^[^:]*\(start\): checkout |^(?:pull|merge|rebase)\b.*: fast-forward/i;

/** One move of this worktree's HEAD, or of a branch. */
export interface HeadMove {
  /** Its commit, time and message, which together name it. */
  id: string;
  commit: string;
  parents: string[];
  /** As git wrote it: "commit: Fix rounding", "pull: Fast-forward". */
  message: string;
  /** When it was made, in Unix time. */
  seconds: number;
}

/** Newest first. Empty where git keeps no reflog. */
export async function readReflog(repository: Repository, limit = -1, ref = "HEAD"): Promise<HeadMove[]> {
  const format = ["--date=unix", "--format=%H%x00%P%x00%gd%x00%gs", "--no-show-signature"];
  const { stdout } = await tryGit(repository, [
    "log",
    "--walk-reflogs",
    `--max-count=${limit}`,
    ...format,
    ref,
    "--",
  ]);
  const lines = stdout.toString().split("\n").filter(Boolean);
  return lines.map((line) => {
    const [commit = "", parents = "", time = "", message = ""] = line.split("\0");
    const seconds = Number(/\{(\d+)\}$/.exec(time)?.[1]);
    return { id: `${commit} ${time} ${message}`, commit, parents: parents.split(" "), message, seconds };
  });
}
