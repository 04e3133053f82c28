// Notes on parts of the change that the commands may not reach.
import { posix } from "node:path";
import { type Text, text } from "../../../../core/lib/text.ts";
import { commitOf } from "../../../repository/git/base.ts";
import { type ChangedFile, changedFiles } from "../../../repository/git/diff.ts";
import { heldElsewhere } from "../../../repository/git/held-elsewhere.ts";
import { isSparse } from "../../../repository/git/sparse.ts";
import { listFiles } from "../../../repository/git/trees.ts";
import { rewrittenSince } from "../../../repository/git/work-tree.ts";
import { isCode, isScript } from "../../../repository/replay/roles.ts";
import type { KnownChange } from "../change-job.ts";
import { sourceMatcher, testMatcher } from "../paths.ts";
import {
  committedBuilds,
  keptBuilds,
  orphanedBuilds,
  outdatedBuilds,
  outdatedNamesakes,
} from "./builds/stale-builds.ts";
import { staleReports } from "./builds/stale-reports.ts";
import { unbuiltGoFiles } from "./builds/unbuilt-go.ts";
import { unbuiltRustFiles } from "./builds/unbuilt-rust.ts";
import { movedOutOfCommands } from "./files/moved-out.ts";
import { listing } from "./listing.ts";
import { missingEntries } from "./packages/missing-entries.ts";
import { unreferencedProjects } from "./packages/unreferenced-projects.ts";

const SPARSE = text(
  "This is a sparse checkout, so the tests of what it omits may not have run.",
  "这是稀疏检出，被省略部分的测试可能没有运行。",
);

const NOT_IN_A_CLONE = text(
  "A fresh clone would hold something else at these links, nested repositories or submodules that aren't checked out",
  "在这些链接、嵌套仓库或未检出的子模块处，全新克隆得到的内容会有所不同",
);

export async function notesOnReach(known: KnownChange): Promise<Text[]> {
  const finders = [
    keptBuilds,
    committedBuilds,
    outdatedBuilds,
    orphanedBuilds,
    outdatedNamesakes,
    missingEntries,
    codeElsewhere,
    movedOutOfCommands,
    unbuiltGoFiles,
    staleReports,
    unbuiltRustFiles,
    unreferencedProjects,
    rewrittenCode,
    newScriptEndings,
    testsSinceFork,
    notInAClone,
    sparseCheckout,
  ];
  return (await Promise.all(finders.map((find) => find(known)))).flat();
}

async function notInAClone({ repository, files }: KnownChange): Promise<Text[]> {
  return listing(NOT_IN_A_CLONE, await heldElsewhere(repository, files));
}

async function sparseCheckout({ repository }: KnownChange): Promise<Text[]> {
  return (await isSparse(repository)) ? [SPARSE] : [];
}

/** A fixer among the commands mends what it should have reported, and the commands after it see its version. */
async function rewrittenCode({ repository, tree, commands }: KnownChange): Promise<Text[]> {
  return listing(
    text(
      "Code that changed while the commands ran, so they may not have judged it as it stood",
      "命令运行期间发生了改动的代码（命令检查的可能不是它原来的样子）",
    ),
    commands.length > 0 ? (await rewrittenSince(repository, tree)).filter(isCode) : [],
  );
}

/** Linters and compilers pick their files by ending, so they may pass over the first `.mjs`, or `a.ts` as `a.bench.ts`. */
async function newScriptEndings(known: KnownChange): Promise<Text[]> {
  const [isSource, isTest] = [sourceMatcher(known, isScript), testMatcher(known)];
  const isRenamedTest = ({ path, before }: ChangedFile): boolean =>
    isScript(path) && isTest(path) && posix.extname(before?.path ?? path) !== posix.extname(path);
  const added = known.files.filter(
    (file) => (file.before?.path !== file.path && isSource(file.path)) || isRenamedTest(file),
  );
  if (added.length === 0) return [];
  const old = (await listFiles(known.repository, known.base.tree)).map(({ path }) => path);
  const isNew = (ending: string): boolean => !old.some((path) => path.endsWith(ending) && isSource(path));
  const endings = old.some(isSource)
    ? [...new Set(added.map(({ path }) => posix.extname(path)))].filter(isNew)
    : [];
  return listing(
    text(
      "Code with a new ending, which a linter or a compiler may pass over",
      "使用了新后缀的代码（代码检查工具或编译器可能会跳过它们）",
    ),
    added.flatMap(({ path, before }) => {
      const gainsTag = before && isSource(path) && tagOf(path) !== "" && tagOf(path) !== tagOf(before.path);
      return gainsTag || endings.includes(posix.extname(path)) ? path : [];
    }),
  );
}

/** The `.bench` of `a.bench.ts`. */
function tagOf(path: string): string {
  return posix.extname(posix.parse(path).name);
}

/** The base is where the work left a branch, and a test that the branch gained later may have been the task. */
async function testsSinceFork(known: KnownChange): Promise<Text[]> {
  const { repository, base } = known;
  const tip = await commitOf(repository, base.name);
  if (!tip || !base.commit || tip === base.commit) return [];
  const isTest = testMatcher(known);
  const ours = new Set(known.files.map(({ after }) => after?.id));
  const since = await changedFiles(repository, base.commit, tip);
  return listing(
    text(
      `Tests that ${base.name} has gained or changed since, and that did not run`,
      `${base.name} 此后新增或修改、但本次没有运行的测试`,
    ),
    since.flatMap(({ path, after }) => (after && isTest(path) && !ours.has(after.id) ? path : [])),
  );
}

/** A package's commands say little of a change to its neighbours. */
function codeElsewhere({ files, commands }: KnownChange): Text[] {
  const folders = [...new Set(commands.map(({ folder }) => folder))];
  if (folders.length === 0 || folders.includes("")) return [];
  const where = folders.join(", ");
  return listing(
    text(
      `Changed code outside ${where}, which the commands there may not check`,
      `${where} 之外改动的代码，那里的命令可能没有检查它们`,
    ),
    files
      .map(({ path }) => path)
      .filter((path) => isCode(path) && !folders.some((folder) => path.startsWith(`${folder}/`))),
  );
}
