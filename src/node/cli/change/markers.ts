import type { ChangedFile } from "../../repository/git/diff.ts";
import type { ChangedMarkers } from "../../repository/markers/changed-markers.ts";
import type { Gathering } from "./gatherer.ts";
import { testMatcher } from "./paths.ts";

export type ChangedFiles = Pick<Gathering, "repository" | "files" | "config" | "folder">;

const found = new WeakMap<readonly ChangedFile[], Promise<ChangedMarkers>>();

/** The skips, suppressions, stubs and TODOs that changed. Cached, since checks and notes both need them. */
export function markersOf(known: ChangedFiles): Promise<ChangedMarkers> {
  const markers = found.get(known.files) ?? search(known);
  found.set(known.files, markers);
  return markers;
}

async function search(known: ChangedFiles): Promise<ChangedMarkers> {
  const none = { added: [], removed: [] };
  if (known.files.length === 0) return { ...none, byCode: none, unread: [] };
  const { changedMarkers } = await import("../../repository/markers/changed-markers.ts");
  return changedMarkers(known.repository, known.files, testMatcher(known));
}
