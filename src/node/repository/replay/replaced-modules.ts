import type { ChangedFile } from "../git/diff.ts";
import type { TreeFile } from "../git/trees.ts";
import { moduleOf } from "./moves.ts";

const FUNCTION_OR_CLASS = /(?<=^(?:export |pub )?(?:async )?(?:def|class|function|fn) )\w+/gm;

/**
 * Corrects a rename such as `fee.py` to `fee_old.py`, where a new `fee/__init__.py` defines the same things again.
 * The product's imports now find the new one, so the old tests must not follow the other.
 */
export function withReplacedModules(
  files: readonly ChangedFile[],
  textOf: (file: TreeFile | undefined) => string | undefined,
): ChangedFile[] {
  const added = new Map(
    files.filter(({ status }) => status === "added").map((file) => [moduleOf(file.path), file]),
  );
  const namesIn = ({ after }: ChangedFile): string[] => textOf(after)?.match(FUNCTION_OR_CLASS) ?? [];
  const corrected = new Map<ChangedFile, ChangedFile>();
  for (const moved of files.filter(({ status }) => status === "renamed")) {
    const { before, path, after } = moved;
    const successor = added.get(moduleOf(before?.path ?? path));
    const names = new Set(successor ? namesIn(successor) : []);
    if (!successor || !namesIn(moved).some((name) => names.has(name))) continue;
    corrected
      .set(moved, { status: "added", path, after })
      .set(successor, { ...successor, status: "renamed", before });
  }
  return files.map((file) => corrected.get(file) ?? file);
}
