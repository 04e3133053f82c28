import { posix } from "node:path";
import { type ChangedText, withBothTexts } from "../git/blobs.ts";
import { dependenciesIn } from "./package-json.ts";
import type { Project } from "./project.ts";
import { roleOf } from "./roles.ts";

/** Go and Cargo build each tree with the versions that it names. */
const PINNED_PER_TREE = /^(?:go\.|Cargo\.lock$)/;
/** In a lock file or a list of requirements, a line that stands for one release of a package. */
const RELEASE = /^.*(?:integrity|resolved|checksum|sha\d|==).*/gm;

/**
 * The files by which the change replaces or removes an installed package. The base runs with today's packages, so a
 * test may fail there only for that.
 */
export async function replacedPackages({ repository, files }: Project): Promise<string[]> {
  const lists = files.filter(({ status, path }) => {
    const name = posix.basename(path);
    const listsPackages = name === "package.json" || roleOf(path) === "dependencies";
    return status === "modified" && listsPackages && !PINNED_PER_TREE.test(name);
  });
  return (await withBothTexts(repository, lists)).filter(losesRelease).map(({ path }) => path);
}

function losesRelease({ path, was, is }: ChangedText): boolean {
  const releasesIn = (text: string): string[] =>
    path.endsWith("package.json")
      ? [...dependenciesIn(text)].map(String)
      : (text.match(RELEASE) ?? []).map((line) => line.trim().replace(/,$/, ""));
  const kept = new Set(releasesIn(is));
  return releasesIn(was).some((release) => !kept.has(release));
}
