// The npm packages of a repository, and which of them the change is in.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { memoize } from "../../../../../core/lib/memoize.ts";
import { withTexts } from "../../../../repository/git/blobs.ts";
import { listFiles } from "../../../../repository/git/trees.ts";
import { dependenciesIn, packageJsonIn } from "../../../../repository/replay/package-json.ts";
import { foldersUpFrom } from "../../../../system/folders.ts";
import type { KnownChange } from "../../change-job.ts";
import { testMatcher } from "../../paths.ts";

export interface Member {
  /** From the top of the repository. */
  folder: string;
  name: string;
  version: string;
  isPrivate: boolean;
  /** The packages that it depends on, each with the versions that it asks for. */
  uses: Map<string, string>;
}

export const membersOf = memoize(readMembers);

async function readMembers({ repository, tree }: KnownChange): Promise<Member[]> {
  const manifests = (await listFiles(repository, tree)).filter(
    ({ path }) => posix.basename(path) === "package.json",
  );
  return (await withTexts(repository, manifests)).map(({ path, text }) => {
    const { name, version, private: isPrivate } = packageJsonIn(text);
    return {
      folder: posix.dirname(path),
      name: `${name}`,
      version: `${version}`,
      isPrivate: isPrivate === true,
      uses: dependenciesIn(text),
    };
  });
}

/** The folders of the packages below the top in which more than tests changed. */
export function changedMembers(known: KnownChange): string[] {
  const isTest = testMatcher(known);
  const folders = new Set(known.files.flatMap(({ path }) => (isTest(path) ? [] : posix.dirname(path))));
  return [...new Set([...folders].flatMap(foldersUpFrom))].filter(
    (folder) => folder !== "." && existsSync(join(known.repository.root, folder, "package.json")),
  );
}
