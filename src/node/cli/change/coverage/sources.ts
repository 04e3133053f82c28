import { readBlobs } from "../../../repository/git/blobs.ts";
import { type DiffLine, diffLines } from "../../../repository/git/diff.ts";
import type { TreeFile } from "../../../repository/git/trees.ts";
import { isCode } from "../../../repository/replay/roles.ts";
import { mayHaveShebang, withImpliedEnding } from "../../../repository/shebang.ts";
import { changedRoles } from "../changed-roles.ts";
import type { Gathering } from "../gatherer.ts";
import type { TreeCoverage } from "./reports.ts";

/** Code that has no statements for a coverage tool to count. */
const NEVER_RUN = /\.(?:s?css|less|html|sql|proto|pyi|d\.[cm]?ts)$/i;
/** A line with no word in it, or that begins as a comment does in most languages. */
const NOT_CODE = /^[\s\p{P}]*$|^\s*(?:\/\/|\/\*|\*(?:\s|$)|#(?:\s|!|$)|--\s)/u;

export interface ChangedSource {
  path: string;
  added: DiffLine[];
  removed: DiffLine[];
}

/** The changed files that coverage is about: source code, and any other file that a report measures. */
export async function changedSources(
  gathering: Gathering,
  measured: TreeCoverage["files"],
): Promise<ChangedSource[]> {
  const { repository, files } = gathering;
  const roleOf = await changedRoles(gathering);
  const scripts = await readBlobs(
    repository,
    files.flatMap(({ after }) => (after && mayHaveShebang(after) ? after : [])),
  );
  const isSource = ({ path, id }: TreeFile): boolean =>
    measured.has(path) ||
    (roleOf(path) === "source" && isCode(withImpliedEnding(path, scripts.get(id))) && !NEVER_RUN.test(path));
  const sources = files.filter(({ after }) => after && isSource(after));
  if (sources.length === 0) return [];
  return [...(await diffLines(repository, sources))].map(([path, diff]) => ({ path, ...diff }));
}

/** Estimates the executable lines of a file that no report lists: all but blanks, brackets and comments. */
export function codeLines(lines: readonly DiffLine[]): number[] {
  return lines.filter(({ text }) => !NOT_CODE.test(text)).map(({ number }) => number);
}
