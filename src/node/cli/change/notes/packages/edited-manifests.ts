import { posix } from "node:path";
import { type ChangedText, withBothTexts } from "../../../../repository/git/blobs.ts";
import { dependenciesIn } from "../../../../repository/replay/package-json.ts";
import { marksPackage } from "../../../../repository/replay/roles.ts";
import type { KnownChange } from "../../change-job.ts";

export type ChangedTree = Pick<KnownChange, "repository" | "tree" | "files">;

/** Those of every language. */
export function changedManifests({ repository, files }: ChangedTree): Promise<ChangedText[]> {
  const manifests = files.filter(({ path }) => marksPackage(path));
  return withBothTexts(repository, manifests);
}

export function isPackageJson({ path }: ChangedText): boolean {
  return posix.basename(path) === "package.json";
}

export function isEditedPackageJson(manifest: ChangedText): boolean {
  return manifest.status === "modified" && isPackageJson(manifest);
}

/** The dependencies that are new, or whose range of versions is. */
export function newRanges({ was, is }: ChangedText): [name: string, range: string][] {
  const old = dependenciesIn(was);
  return [...dependenciesIn(is)].filter(([name, range]) => old.get(name) !== range);
}

export function droppedNames({ was, is }: ChangedText): string[] {
  const kept = dependenciesIn(is);
  return [...dependenciesIn(was).keys()].filter((name) => !kept.has(name));
}
