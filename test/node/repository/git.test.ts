import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { findBase } from "../../../src/node/repository/git/base.ts";
import { readFileAt } from "../../../src/node/repository/git/blobs.ts";
import { changedFiles, diffLines } from "../../../src/node/repository/git/diff.ts";
import { openRepository, type Repository } from "../../../src/node/repository/git/repository.ts";
import { editTree, listFiles } from "../../../src/node/repository/git/trees.ts";
import {
  hasTree,
  ignoredPaths,
  preserveTree,
  snapshotWorkTree,
} from "../../../src/node/repository/git/work-tree.ts";
import { makeRepository } from "../../support/repository.ts";

const ODD = 'a "b"\n\t中 *.txt';
const open = async (folder: string) => (await openRepository(folder)) as Repository;

describe("the base", () => {
  test("is the merge base with the default branch, or HEAD if there is none", async () => {
    const { repository, tree, git, commit } = await makeRepository({ a: "1" });
    git("checkout", "-qb", "work");
    const latest = commit({ a: "2" });
    git("checkout", "-q", "main");
    commit({ b: "1" });
    git("checkout", "-q", "work");
    expect(await findBase(repository)).toMatchObject({ name: "main", tree });
    expect(await findBase(repository, "HEAD")).toMatchObject({ tree: latest });
    git("branch", "-D", "main");
    expect(await findBase(repository)).toMatchObject({ name: "HEAD", tree: latest });
  });

  test("is not moved by another ref of the same name", async () => {
    const { repository, tree, git, commit } = await makeRepository({ a: "1" });
    git("update-ref", "refs/remotes/origin/main", "HEAD");
    commit({ a: "2" });
    git("branch", "origin/main");
    expect(await findBase(repository)).toMatchObject({ name: "origin/main", tree });
    expect(await findBase(repository, "origin/main")).toMatchObject({ noBase: "unknown_ref" });
    expect(await findBase(repository, "refs/remotes/origin/main")).toMatchObject({ tree });
  });

  test("is missing, with a command that mends it, in a shallow clone", async () => {
    const { home, root, tree, git, commit } = await makeRepository({ a: "1" });
    git("checkout", "-qb", "work");
    commit({ a: "2" });
    git("checkout", "-q", "main");
    const clone = join(home, "clone");
    git("clone", "-q", "--depth=1", "--branch=work", `file://${root}`, clone);
    const found = await findBase(await open(clone));
    expect(found).toMatchObject({ noBase: "shallow" });
    git("-C", clone, "-c", `alias.mend=!${"mend" in found && found.mend}`, "mend");
    expect(await findBase(await open(clone))).toMatchObject({ name: "origin/main", tree });
  });

  test("is missing with no repository, no commits, an unknown ref, or a merge in progress", async () => {
    const { home, repository, git, commit } = await makeRepository();
    expect(await openRepository(home)).toMatchObject({ noBase: "no_repository" });
    expect(await findBase(repository)).toMatchObject({ noBase: "no_commits" });
    commit({ a: "1" });
    expect(await findBase(repository, "--all")).toMatchObject({ noBase: "unknown_ref" });
    git("checkout", "-qb", "work");
    commit({ b: "1" });
    git("checkout", "-q", "main");
    git("merge", "--no-ff", "--no-commit", "work");
    expect(await findBase(repository)).toMatchObject({ noBase: "merge_in_progress" });
  });
});

describe("a snapshot", () => {
  test("holds untracked files and links but not ignored files, and leaves .git as it was", async () => {
    const { root, repository, tree, write } = await makeRepository({ ".gitignore": "out\n", gone: "1" });
    write({ [ODD]: "1", "deep/out/x": "1", gone: null });
    symlinkSync("nowhere", join(root, "link"));
    vi.stubEnv("GIT_DIR", "/nowhere");
    const dotGit = () => [
      readdirSync(repository.gitFolder, { recursive: true }),
      readFileSync(join(repository.gitFolder, "index")),
    ];
    const before = dotGit();
    const now = await snapshotWorkTree(repository);
    expect((await listFiles(repository, now)).map(({ path }) => path)).toEqual([".gitignore", ODD, "link"]);
    expect((await changedFiles(repository, tree, now)).map(({ path }) => path)).toEqual([ODD, "link"]);
    expect(await ignoredPaths(repository)).toEqual(["deep/out/"]);
    expect(dotGit()).toEqual(before);
  });

  test.for(["--assume-unchanged", "--skip-worktree"])("sees an edit hidden by %s", async (mark) => {
    const { repository, git, write } = await makeRepository({ a: "1" });
    git("update-index", mark, "a");
    write({ a: "2" });
    expect(String(await readFileAt(repository, await snapshotWorkTree(repository), "a"))).toBe("2");
  });

  test.for(["--sparse-index", "--no-sparse-index"])(
    "sees files outside a sparse checkout (%s)",
    async (option) => {
      const { repository, tree, git, write } = await makeRepository({
        "in/a": "1",
        "out/a": "1",
        "out/b": "1",
      });
      git("sparse-checkout", "set", "--cone", option, "in");
      write({ "out/a": "2" });
      const edited = await editTree(repository, tree, [{ path: "out/a", content: "2" }]);
      expect(await snapshotWorkTree(repository)).toBe(edited);
      write({ "new/a": "3" });
      const added = await editTree(repository, edited, [{ path: "new/a", content: "3" }]);
      expect(await snapshotWorkTree(repository)).toBe(added);
    },
  );

  test("is taken and edited in a partial clone without fetching what is omitted", async () => {
    const { home, root, git } = await makeRepository({ "in/a": "1", "out/a": "2" });
    git("config", "uploadpack.allowFilter", "true");
    const clone = join(home, "clone");
    git("clone", "-q", "--sparse", "--filter=blob:none", `file://${root}`, clone);
    git("-C", clone, "sparse-checkout", "set", "--cone", "--sparse-index", "in");
    const partial = await open(clone);
    await editTree(partial, await snapshotWorkTree(partial), [{ path: "out/b", content: "3" }]);
    expect(readdirSync(join(partial.objectFolder, "pack"))).toEqual([]);
  });

  test("is of the worktree that was opened, and outlives git gc once preserved", async () => {
    const { home, repository, git, write } = await makeRepository({ a: "1" });
    git("worktree", "add", "-q", join(home, "other"));
    const other = await open(join(home, "other"));
    expect(other.stateFolder).toBe(repository.stateFolder);
    const snapshotOfStaged = async (text: string) => {
      write({ "../other/a": text });
      git("-C", other.root, "add", "a");
      return snapshotWorkTree(other);
    };
    const [lost, kept] = [await snapshotOfStaged("2"), await snapshotOfStaged("3")];
    await preserveTree(other, kept);
    git("-C", other.root, "reset", "--hard");
    git("gc", "--prune=now");
    expect([await hasTree(other, lost), await hasTree(other, kept)]).toEqual([false, true]);
    expect(String(await readFileAt(other, kept, "a"))).toBe("3");
  });
});

test("edited trees differ by file, with renames, and by line", async () => {
  const long = "one\ntwo\nthree\nfour\nfive\nsix\n";
  const files = { old: long, [ODD]: "-- a\r\nb\r\n", dir: "x", ".gitattributes": "* -diff\n" };
  const { repository, tree } = await makeRepository(files);
  const edited = await editTree(repository, tree, [
    { path: "old", remove: true },
    { path: "new", content: `${long}seven` },
    { path: ODD, content: "b\r\n++ c\r\n" },
    { path: "dir/file", content: "diff --git 0 0\n" },
  ]);
  const changed = await changedFiles(repository, tree, edited);
  expect(changed.map(({ status, before, path }) => [status, before?.path, path])).toEqual([
    ["modified", ODD, ODD],
    ["deleted", "dir", "dir"],
    ["added", undefined, "dir/file"],
    ["renamed", "old", "new"],
  ]);
  expect(Object.fromEntries(await diffLines(repository, changed))).toEqual({
    [ODD]: { removed: [{ number: 1, text: "-- a" }], added: [{ number: 2, text: "++ c" }] },
    dir: { removed: [{ number: 1, text: "x" }], added: [] },
    "dir/file": { removed: [], added: [{ number: 1, text: "diff --git 0 0" }] },
    new: { removed: [], added: [{ number: 7, text: "seven" }] },
  });
});
