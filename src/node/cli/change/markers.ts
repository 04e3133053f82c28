import { memoize } from "../../../core/lib/memoize.ts";
import type { ChangedMarkers } from "../../repository/markers/changed-markers.ts";
import { changedRoles } from "./changed-roles.ts";
import type { Gathering } from "./gatherer.ts";

export type ChangedFiles = Pick<Gathering, "repository" | "tree" | "files" | "config" | "folder">;

/** The skips, suppressions, stubs and TODOs that changed. Cached, since checks and notes both need them. */
export const markersOf = memoize(search, ({ files }) => files);

async function search(known: ChangedFiles): Promise<ChangedMarkers> {
  const none = { added: [], removed: [] };
  if (known.files.length === 0) return { ...none, byCode: none, unread: [] };
  const { changedMarkers } = await import("../../repository/markers/changed-markers.ts");
  const roleOf = await changedRoles(known);
  return changedMarkers(known.repository, known.files, (path) => roleOf(path) === "test");
}
