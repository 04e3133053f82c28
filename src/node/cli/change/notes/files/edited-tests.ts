import { posix } from "node:path";
import { type Text, text } from "../../../../../core/lib/text.ts";
import { withBothTexts } from "../../../../repository/git/blobs.ts";
import { diffLines, type LineDiff } from "../../../../repository/git/diff.ts";
import { isAssertion } from "../../../../repository/markers/assertions.ts";
import { moduleOf, renamesAmong } from "../../../../repository/replay/moves.ts";
import { isCode } from "../../../../repository/replay/roles.ts";
import { MEBIBYTE } from "../../../../system/files.ts";
import type { ChangedFiles } from "../../markers.ts";
import { testMatcher } from "../../paths.ts";
import { listing } from "../listing.ts";

const MOST_LEXED = 2 * MEBIBYTE;
const IMPORT =
  /^\s*(?:import\s|from \S+ import\s|use\s|\} from |(?:const|var|let) (?:\{.*\}|\w+) = require\([^()]*\);?\s*$)/;
const RELATIVE_IMPORT = /(?<=\b(?:from |import |require\()["'])\.[^"']*/g;
const BETWEEN_NAMES = /[{}(),]|\bimport\b/;
const DELETED = text("Old test files that are deleted", "已删除的原有测试文件");
const FEWER_ASSERTIONS = text("Old test files that have fewer assertions", "断言减少了的原有测试文件");
const LOST_LINES = text("Old test files that lost or changed lines", "删改了行的原有测试文件");

export async function editedTests(known: ChangedFiles): Promise<Text[]> {
  const isTest = testMatcher(known);
  const tests = known.files.filter(
    ({ before, after }) => before && isTest(before.path) && before.id !== after?.id,
  );
  const deleted = tests.flatMap(({ path, after }) => (after ? [] : path));
  const old = tests.filter(({ after }) => after);
  if (old.length === 0) return listing(DELETED, deleted);
  const diffs = await diffLines(known.repository, old);
  const { countDisabledLines } = await import("./disabled-lines.ts");
  const moved = new Map(renamesAmong(known.files).map(({ from, to }) => [moduleOf(from), moduleOf(to)]));
  const edits = (await withBothTexts(known.repository, old)).map(({ path, before, was, is }) => {
    const diff = diffs.get(path) as LineDiff;
    const isLexed = isCode(path) && diff.added.length > 0 && is.length <= MOST_LEXED;
    const disabled = isLexed ? countDisabledLines(path, was, is, diff) : 0;
    const assertions = isCode(path) ? countAssertions(diff.removed) - countAssertions(diff.added) : 0;
    const resolved = {
      removed: withResolvedPaths(diff.removed, before?.path ?? path, moved),
      added: withResolvedPaths(diff.added, path, new Map()),
    };
    return { path, assertions, lines: assertions > 0 ? 0 : disabled + countLostLines(resolved) };
  });
  const placesOf = (lost: "assertions" | "lines"): string[] =>
    edits.flatMap((edit) => (edit[lost] > 0 ? `${edit.path} (${edit[lost]})` : []));
  return [
    ...listing(DELETED, deleted),
    ...listing(FEWER_ASSERTIONS, placesOf("assertions")),
    ...listing(LOST_LINES, placesOf("lines")),
  ];
}

function countAssertions(lines: LineDiff["added"]): number {
  return lines.filter(({ text }) => !IMPORT.test(text) && isAssertion(text)).length;
}

/** With each relative path as today's module that it leads to, so that a line which only follows a move is as it was. */
function withResolvedPaths(
  lines: LineDiff["added"],
  file: string,
  moved: ReadonlyMap<string, string>,
): string[] {
  return lines.map(({ text }) =>
    text.replace(RELATIVE_IMPORT, (written) => {
      const module = moduleOf(posix.join(posix.dirname(file), written, "."));
      return moved.get(module) ?? module;
    }),
  );
}

/** An import that only gained names has lost nothing, and most new tests need one. */
function countLostLines({ removed, added }: Record<"removed" | "added", string[]>): number {
  const imports = added.flatMap((line) => (IMPORT.test(line) ? [new Set(partsOf(line))] : []));
  const isWidened = (line: string): boolean =>
    IMPORT.test(line) && imports.some((parts) => partsOf(line).every((part) => parts.has(part)));
  return removed.filter((line) => line.trim() && !isWidened(line)).length;
}

function partsOf(line: string): string[] {
  return line.split(BETWEEN_NAMES).map((part) => part.trim());
}
