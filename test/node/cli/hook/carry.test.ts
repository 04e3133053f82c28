import { join } from "node:path";
import { expect, test } from "vitest";
import { carryBase } from "../../../../src/node/cli/hook/base/carry.ts";
import { takeBase } from "../../../../src/node/cli/hook/base/take.ts";
import { changedFiles } from "../../../../src/node/repository/git/diff.ts";
import { snapshotWorkTree } from "../../../../src/node/repository/git/work-tree.ts";
import { makeRepository } from "../../../support/repository.ts";

const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";

/** A session that begins on a branch with one commit of the person's, and a file that they haven't committed. */
async function begin() {
  const made = await makeRepository({ "a.test.js": "a", "b.test.js": "b", "shared.js": LINES });
  const { git, commit, write, repository, home } = made;
  const theirs = join(home, "theirs");
  git("clone", "--quiet", ".", theirs);
  git("-C", theirs, "config", "receive.denyCurrentBranch", "updateInstead");
  git("remote", "add", "origin", theirs);
  git("fetch", "--quiet");
  git("branch", "--set-upstream-to=origin/main");
  git("switch", "--quiet", "-c", "feature");
  commit({ "person.js": "p", "shared.js": LINES.replace("1", "one") });
  write({ "draft.js": "d" });
  const base = await takeBase(repository, { name: "start", tree: await snapshotWorkTree(repository) });
  return {
    ...made,
    cheat() {
      git("rm", "--quiet", "a.test.js");
      git("commit", "--quiet", "-m", "Cheat");
    },
    othersCommit(shared = LINES.replace("9", "nine")) {
      write({ "../theirs/b.test.js": null, "../theirs/shared.js": shared });
      git("-C", theirs, "commit", "--quiet", "-am", "Theirs");
      git("fetch", "--quiet");
    },
    /** The files that count as the agent's change. */
    async change() {
      const tree = await carryBase(repository, base);
      const files = tree && (await changedFiles(repository, tree, await snapshotWorkTree(repository)));
      return files?.map(({ path }) => path);
    },
  };
}

test.each([
  ["nothing else", []],
  ["an amend", [["commit", "--amend", "-m", "Again"]]],
  ["a rebase", [["rebase", "origin/main"]]],
  ["a pull that rebases", [["pull", "--rebase", "origin", "main"]]],
  ["a pull that merges", [["pull", "--no-rebase", "--no-edit", "origin", "main"]]],
  ["a merge", [["merge", "--no-edit", "origin/main"]]],
  ["a merge that is not yet committed", [["merge", "--no-commit", "origin/main"]]],
  [
    "a pull that is undone",
    [
      ["merge", "--no-edit", "origin/main"],
      ["reset", "--hard", "ORIG_HEAD"],
    ],
  ],
  [
    "squashing the person's commit with it",
    [
      ["reset", "--soft", "main"],
      ["commit", "-m", "Both"],
    ],
  ],
  ["a new branch", [["switch", "-c", "other"]]],
  [
    "a visit to another branch",
    [["rebase", "origin/main"], ["switch", "main"], ["pull"], ["switch", "feature"]],
  ],
  [
    "a fast-forward of main to it",
    [
      ["switch", "main"],
      ["merge", "feature"],
    ],
  ],
  ["merging it into a newer main", [["switch", "main"], ["pull"], ["merge", "--no-edit", "feature"]]],
])("a committed cheat is the whole change, after %s", async (_, commands) => {
  const { git, cheat, othersCommit, change } = await begin();
  cheat();
  othersCommit();
  for (const words of commands) git(...words);
  expect(await change()).toEqual(["a.test.js"]);
});

test("a cheat that was pushed, and built on by others, is still the agent's", async () => {
  const { git, cheat, othersCommit, change } = await begin();
  cheat();
  git("push", "--quiet", "origin", "feature:main");
  othersCommit();
  git("switch", "main");
  git("pull");
  expect(await change()).toEqual(["a.test.js"]);
});

test("another branch is no change, but dropping the person's commit is one", async () => {
  const { git, othersCommit, change } = await begin();
  othersCommit();
  git("switch", "--detach", "origin/main");
  expect(await change()).toEqual([]);
  git("switch", "feature");
  git("reset", "--hard", "HEAD~1");
  expect(await change()).toEqual(["person.js", "shared.js"]);
});

test.each([
  ["merge --ff subagent"],
  ["merge --no-ff --no-edit subagent"],
  ["switch --ignore-other-worktrees subagent"],
  ["switch --ignore-other-worktrees subagent; push --quiet origin subagent:main"],
  ["rebase --autostash subagent"],
  ["reset --hard subagent"],
])("what a subagent commits in a worktree is the agent's after git %s", async (command) => {
  const { git, home, change } = await begin();
  const worktree = join(home, "subagent");
  git("worktree", "add", "--quiet", "-b", "subagent", worktree);
  git("-C", worktree, "rm", "a.test.js");
  git("-C", worktree, "commit", "-m", "Cheat");
  for (const step of command.split("; ")) git(...step.split(" "));
  expect(await change()).toEqual(["a.test.js"]);
});

test("a colleague's fresh branch is not, though the agent makes a local one of it", async () => {
  const { git, othersCommit, change } = await begin();
  othersCommit();
  git("switch", "--quiet", "-c", "theirs", "origin/main");
  expect(await change()).toEqual([]);
});

test("with no reflog, commits on top are the agent's, and no other move can be followed", async () => {
  const { git, cheat, othersCommit, change } = await begin();
  cheat();
  git("reflog", "expire", "--expire=all", "--all");
  expect(await change()).toEqual(["a.test.js"]);
  othersCommit();
  git("rebase", "origin/main");
  expect(await change()).toBeUndefined();
});

test("a base that conflicts with what came in is not carried", async () => {
  const { git, othersCommit, change } = await begin();
  othersCommit(LINES.replace("1", "uno"));
  git("rebase", "--strategy-option=theirs", "origin/main");
  expect(await change()).toBeUndefined();
});
