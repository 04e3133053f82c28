import { distance } from "fastest-levenshtein";

/** Longer names are not typed by hand, and comparing them costs the square of their length. */
const LONGEST_NAME = 100;
export const MOST_CANDIDATES = 2_000;

export interface Nearest {
  name: string;
  /** True for a typo, and false for a merely related name such as `log_old` for `log`. */
  isMisspelling: boolean;
}

/** The candidate that was most likely meant, if any is close. */
export function nearest(wanted: string, candidates: readonly string[]): Nearest | undefined {
  if (wanted.length > LONGEST_NAME) return undefined;
  const target = fold(wanted);
  let best: { name: string; edits: number } | undefined;
  for (const name of candidates.slice(0, MOST_CANDIDATES)) {
    if (name.length > LONGEST_NAME) continue;
    const folded = fold(name);
    const edits = editsBetween(target, folded);
    const isClose = edits <= allowedEdits(target) || overlap(target, folded);
    if (isClose && (!best || edits < best.edits)) best = { name, edits };
  }
  return best && { name: best.name, isMisspelling: best.edits <= allowedEdits(target) };
}

/** Ignores case, separators and a file extension: `Test_Log.txt` becomes `testlog`. */
function fold(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=.)\.[a-z]{1,4}$/, "")
    .replace(/[\s_.-]/g, "");
}

/** Levenshtein distance, except that two swapped letters count as one edit. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join("") === [...b].sort().join("") ? 1 : edits;
}

function allowedEdits(name: string): number {
  if (name.length <= 1) return 0;
  return name.length <= 4 ? 1 : name.length <= 10 ? 2 : 3;
}

function overlap(a: string, b: string): boolean {
  return Math.min(a.length, b.length) >= 3 && (a.includes(b) || b.includes(a));
}
