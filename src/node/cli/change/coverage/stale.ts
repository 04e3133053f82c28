import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Unmeasured } from "../../../../core/engine/change/facts/coverage.ts";
import type { Gathering } from "../gatherer.ts";
import type { TreeCoverage } from "./reports.ts";
import type { ChangedSource } from "./sources.ts";

/** Finds a report that predates an edit to the source, since its line numbers may no longer match. */
export function staleReport(
  { keys }: TreeCoverage,
  sources: readonly ChangedSource[],
  { repository, evidenceFiles }: Gathering,
): Unmeasured | undefined {
  const modifiedAt = (path: string): number =>
    statSync(resolve(repository.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const lastEdit = sources.reduce((last, { path }) => Math.max(last, modifiedAt(path)), 0);
  const stale = evidenceFiles.find(
    ({ key, path, isOutput }) => !isOutput && keys.includes(key) && modifiedAt(path) < lastEdit,
  );
  return stale && { unmeasured: "stale", detail: stale.path };
}
