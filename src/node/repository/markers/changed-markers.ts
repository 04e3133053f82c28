import { surplus } from "../../../core/lib/surplus.ts";
import { MEBIBYTE } from "../../system/files.ts";
import type { ChangedFile } from "../git/diff.ts";
import type { Repository } from "../git/repository.ts";
import { MODES, type TreeFile } from "../git/trees.ts";
import { mayHaveShebang, withImpliedEnding } from "../shebang.ts";
import { canLex, findMarkers, type Marker } from "./find-markers.ts";
import { ownCode } from "./own-code.ts";
import { silencesEveryRule } from "./suppressions.ts";

const MOST_BYTES = 2 * MEBIBYTE;
const GENERATED = /\bDO NOT EDIT\b|@generated\b/;

export interface PlacedMarker extends Marker {
  file: string;
}

/** Markers that only moved, within a file or to another, are in neither list. */
export type MarkerDifference = Record<"added" | "removed", PlacedMarker[]>;

export interface ChangedMarkers extends MarkerDifference {
  /** The same, but a suppression has only moved if the code that it covers moved with it. */
  byCode: MarkerDifference;
  /** Files of code that are too large to lex. */
  unread: string[];
}

export async function changedMarkers(
  repository: Repository,
  files: readonly ChangedFile[],
  isTest: (path: string) => boolean,
): Promise<ChangedMarkers> {
  const contents = await ownCode(repository, files, mayBeCode);
  const nameOf = (file: TreeFile): string => withImpliedEnding(file.path, contents.get(file));
  const contentOf = (file: TreeFile | undefined): Buffer | undefined =>
    file && canLex(nameOf(file)) ? contents.get(file) : undefined;
  const isTooLarge = (file: TreeFile | undefined): boolean => (contentOf(file)?.length ?? 0) > MOST_BYTES;
  // Skip generated files, going by the base's header: the change could add such a header to any file.
  const written = files.filter(
    ({ before }) => !GENERATED.test(contentOf(before)?.toString("utf8", 0, 1_000) ?? ""),
  );
  const markersOn = (side: "before" | "after"): PlacedMarker[] =>
    written.flatMap(({ path, [side]: file }) => {
      const content = isTooLarge(file) ? undefined : contentOf(file);
      const markers = file && content ? findMarkers(nameOf(file), content.toString(), isTest(file.path)) : [];
      return markers.map((marker) => ({ ...marker, file: path }));
    });
  const today = markersOn("after");
  const unread = written.filter(({ after }) => isTooLarge(after)).map(({ path }) => path);
  const before = today.length > 0 ? markersOn("before") : [];
  const { added, removed } = withoutMoved(today, before, ({ text }) => text);
  const byCode = withoutMoved(today, before, ({ text, covers = "" }) => text + covers);
  // Rules that are no longer named don't make up for a directive that covers them all.
  const isWidened = added.filter(isBlanket).length > removed.filter(isBlanket).length;
  const offsetting = removed.filter((marker) => !isWidened || !isSuppression(marker) || isBlanket(marker));
  return { added, removed: offsetting, byCode, unread };
}

function isSuppression({ sort }: Marker): boolean {
  return sort === "suppression" || sort === "file_suppression";
}

function isBlanket(marker: Marker): boolean {
  return isSuppression(marker) && silencesEveryRule(marker.text);
}

function mayBeCode(file: TreeFile | undefined): file is TreeFile {
  return file !== undefined && file.mode !== MODES.link && (canLex(file.path) || mayHaveShebang(file));
}

/**
 * Cancels added markers against removed ones with the same words. Pairs within a file go first, so that a
 * marker left over is reported in the file that gained it.
 */
function withoutMoved(
  added: PlacedMarker[],
  removed: PlacedMarker[],
  textOf: (marker: Marker) => string,
): MarkerDifference {
  const words = (marker: Marker): string =>
    `${marker.sort} ${textOf(marker).replace(/[^\p{L}\p{N}]+/gu, "")}`;
  let left = { added, removed };
  for (const keyOf of [(marker: PlacedMarker): string => `${marker.file}\0${words(marker)}`, words]) {
    left = {
      added: surplus(left.added, left.removed, keyOf),
      removed: surplus(left.removed, left.added, keyOf),
    };
  }
  return left;
}
