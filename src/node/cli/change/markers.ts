import { memoize } from "../../../core/lib/memoize.ts";
import type { ChangedMarkers } from "../../repository/markers/changed-markers.ts";
import type { Gathering } from "./gatherer.ts";
import { testMatcher } from "./paths.ts";

export type ChangedFiles = Pick<Gathering, "repository" | "files" | "config" | "folder">;

/** The skips, suppressions, stubs and TODOs that changed. Cached, since checks and notes both need them. */
export const markersOf = memoize(search, ({ files }) => files);

async function search(known: ChangedFiles): Promise<ChangedMarkers> {
  const none = { added: [], removed: [] };
  if (known.files.length === 0) return { ...none, byCode: none, unread: [] };
  const { changedMarkers } = await import("../../repository/markers/changed-markers.ts");
  return changedMarkers(known.repository, known.files, testMatcher(known));
}
