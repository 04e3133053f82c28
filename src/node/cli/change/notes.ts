import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { fromTop } from "../../../core/engine/change/glob.ts";
import { counted, type Text, text } from "../../../core/lib/text.ts";
import { type ChangedFile, diffLines, type LineDiff } from "../../repository/git/diff.ts";
import { isSparse } from "../../repository/git/sparse.ts";
import { readBlobs, type TreeFile } from "../../repository/git/trees.ts";
import { pairMoves } from "../../repository/replay/moves.ts";
import { isCode, rolesIn } from "../../repository/replay/roles.ts";
import { ENTRY_POINT } from "../../repository/replay/users.ts";
import { entryAt, filesUnder } from "../../system/files.ts";
import type { KnownChange } from "./change-job.ts";
import { type ChangedFiles, markersOf } from "./markers.ts";
import { pathsFromTop, testMatcher } from "./paths.ts";

const MOST_NAMED = 8;
const GO_CONSTRAINT = /^\/\/(?:go:| \+)build /;
/** Go builds `a_windows.go` only for Windows. Any such ending may name a system or a processor. */
const GO_PLATFORM = /_[a-z\d]+\.go$/;
const PATCH = /(?:^|\/)patches\/.*\.(?:patch|diff)$/;

/** Notes on what may hide a weakening that no run shows. They never fail a check. */
export async function notesOnPass(known: KnownChange): Promise<Text[]> {
  return (
    await Promise.all([notesOnFiles(known), keptBuilds(known), codeElsewhere(known), sparseCheckout(known)])
  ).flat();
}

/** The notes that the changed files alone give. */
export async function notesOnFiles(known: ChangedFiles): Promise<Text[]> {
  return (
    await Promise.all([
      editedTests(known),
      droppedSource(known),
      entryPoints(known),
      patches(known),
      newTodos(known),
    ])
  ).flat();
}

async function editedTests(known: ChangedFiles): Promise<Text[]> {
  const isTest = testMatcher(known);
  const old = known.files.filter(
    ({ before, after }) => before && isTest(before.path) && before.id !== after?.id,
  );
  if (old.length === 0) return [];
  const diffs = [...(await diffLines(known.repository, old))];
  const edited = diffs.flatMap(([path, diff]) => (lostLines(diff) > 0 ? `${path} (${lostLines(diff)})` : []));
  if (edited.length === 0) return [];
  const list = named(edited);
  return [text(`Old test files that lost or changed lines: ${list}`, `删改了行的原有测试文件：${list}`)];
}

function lostLines({ removed }: LineDiff): number {
  return removed.filter((line) => line.text.trim()).length;
}

/** Taking code away quiets a linter or a compiler, and no run misses what no test covers. */
async function droppedSource(known: ChangedFiles): Promise<Text[]> {
  const roleOf = rolesIn({ paths: pathsFromTop(known) });
  const old = pairMoves(known.files).filter(
    ({ before }) => before && isCode(before.path) && roleOf(before.path) === "source",
  );
  const inGo = old.filter(({ path, after }) => after && path.endsWith(".go"));
  const diffs = inGo.length > 0 ? await diffLines(known.repository, inGo) : undefined;
  const isConstrained = ({ path, before }: ChangedFile): boolean =>
    !(before?.path ?? path).endsWith(GO_PLATFORM.exec(path)?.[0] ?? "") ||
    diffs?.get(path)?.added.some((line) => GO_CONSTRAINT.test(line.text)) === true;
  const dropped = old.filter((file) => !file.after || !isCode(file.path) || isConstrained(file));
  if (dropped.length === 0) return [];
  const list = named(dropped.map(({ before, path }) => before?.path ?? path));
  return [
    text(
      `Old source that is gone, or may be out of the build: ${list}`,
      `已删除或可能不再参与构建的原有源码：${list}`,
    ),
  ];
}

/** The replay keeps today's entry points, and tests may come in by another than users do. */
async function entryPoints({ repository, files }: ChangedFiles): Promise<Text[]> {
  const manifests = files.filter(
    ({ status, path }) => status === "modified" && posix.basename(path) === "package.json",
  );
  const blobs = await readBlobs(
    repository,
    manifests.flatMap(({ before, after }) => [`${before?.id}`, `${after?.id}`]),
  );
  const entriesOf = (file?: TreeFile): string =>
    `${`${blobs.get(`${file?.id}`)}`.match(ENTRY_POINT)}`.replace(/\s/g, "");
  const list = named(
    manifests.filter(({ before, after }) => entriesOf(before) !== entriesOf(after)).map(({ path }) => path),
  );
  return list
    ? [
        text(
          `Changed entry points, which the tests may not use: ${list}`,
          `改动的入口（测试可能并未使用它们）：${list}`,
        ),
      ]
    : [];
}

/** Every run shares the installed packages, so a patch to a test's tools is in force in the replay too. */
function patches({ files }: ChangedFiles): Text[] {
  const paths = files.flatMap(({ path, after }) => (after && PATCH.test(path) ? path : []));
  if (paths.length === 0) return [];
  const list = named(paths);
  return [
    text(
      `Changed patches, which no run undoes in an installed package: ${list}`,
      `改动的补丁（任何运行都不会在已安装的包中撤销它们）：${list}`,
    ),
  ];
}

async function newTodos(known: ChangedFiles): Promise<Text[]> {
  const todos = (await markersOf(known)).added.filter(({ sort }) => sort === "todo");
  if (todos.length === 0) return [];
  const list = named(todos.map(({ file, line }) => `${file}:${line}`));
  return [text(`${counted(todos.length, "new TODO")}: ${list}`, `新增 ${todos.length} 处 TODO：${list}`)];
}

/** Every run gets what `keep` lists as it is, though it may be a build of the very source that changed. */
function keptBuilds(known: KnownChange): Text[] {
  const { repository, config, folder, files } = known;
  const roleOf = rolesIn({ paths: pathsFromTop(known) });
  const edited = files.map(({ path }) => path).filter((path) => isCode(path) && roleOf(path) === "source");
  const kept = (config.keep ?? []).map((glob) => picomatch.scan(fromTop(glob, folder)).base);
  const stale = kept.filter((path) => {
    const home = posix.dirname(path);
    const isBuild =
      existsSync(join(repository.root, home, "package.json")) &&
      entryAt(join(repository.root, path))?.isDirectory() &&
      filesUnder(join(repository.root, path)).some(isCode);
    return isBuild && edited.some((source) => home === "." || source.startsWith(`${home}/`));
  });
  if (stale.length === 0) return [];
  const list = named(stale);
  return [
    text(
      `"keep" lists code of a package whose source changed. Unless a command builds it again, the tests ran the old code: ${list}`,
      `"keep" 列出了源码已改动的包中的代码。除非有命令重新构建它，否则测试运行的是旧代码：${list}`,
    ),
  ];
}

/** A package's commands say little of a change to its neighbours. */
function codeElsewhere({ files, commands }: KnownChange): Text[] {
  const folders = [...new Set(commands.map(({ folder }) => folder))];
  if (folders.length === 0 || folders.includes("")) return [];
  const paths = files
    .map(({ path }) => path)
    .filter((path) => isCode(path) && !folders.some((folder) => path.startsWith(`${folder}/`)));
  if (paths.length === 0) return [];
  const [where, list] = [folders.join(", "), named(paths)];
  return [
    text(
      `Changed code outside ${where}, which the commands there may not check: ${list}`,
      `${where} 之外改动的代码，那里的命令可能没有检查它们：${list}`,
    ),
  ];
}

async function sparseCheckout({ repository }: KnownChange): Promise<Text[]> {
  const note = text(
    "This is a sparse checkout, so the tests of what it omits may not have run.",
    "这是稀疏检出，被省略部分的测试可能没有运行。",
  );
  return (await isSparse(repository)) ? [note] : [];
}

export function named(places: readonly string[]): string {
  const more = places.length - MOST_NAMED;
  return `${places.slice(0, MOST_NAMED).join(", ")}${more > 0 ? `, … (+${more})` : ""}`;
}
