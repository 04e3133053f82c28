// Every run uses today's dependencies. So if one of the repository's own packages is swapped for a published release,
// even the replay tests that release.
import { existsSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { type Text, text } from "../../../../core/lib/text.ts";
import { relativeInside } from "../../../repository/copy/paths.ts";
import { diffLines, type LineDiff } from "../../../repository/git/diff.ts";
import { listFiles, readBlobs } from "../../../repository/git/trees.ts";
import { packageJsonIn } from "../../../repository/replay/package-json.ts";
import { foldersUpFrom } from "../../../system/folders.ts";
import type { KnownChange } from "../change-job.ts";
import { testMatcher } from "../paths.ts";
import { listing } from "./listing.ts";

const NPM_MANIFEST = /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml)$/;
const OTHER_MANIFEST = /(?:^|\/)(?:Cargo\.toml|pyproject\.toml|go\.mod)$/;
/** How those others take a dependency from a folder. */
const FROM_FOLDER = /\{.*\b(?:path\s*=|workspace\s*=\s*true)|^\s*path\s*=\s*["']\.\.|=>\s*\./;
/** A dependency, or an entry in a list of members. */
const NAME_OR_FOLDER = /[\w@][\w@/.-]*/g;

export async function notesOnDependencies(known: KnownChange): Promise<Text[]> {
  const manifests = known.files.filter(
    ({ status, path }) => status === "modified" && (NPM_MANIFEST.test(path) || OTHER_MANIFEST.test(path)),
  );
  const diffs = manifests.length > 0 ? [...(await diffLines(known.repository, manifests))] : [];
  const countIn = (lines: LineDiff["added"]): number =>
    lines.filter((line) => FROM_FOLDER.test(line.text)).length;
  const lessLocal = diffs.flatMap(([path, { added, removed }]) =>
    OTHER_MANIFEST.test(path) && countIn(added) < countIn(removed) ? path : [],
  );
  const mentions = new Set([
    ...changedMembers(known),
    ...diffs
      .flatMap(([path, { added, removed }]) => (NPM_MANIFEST.test(path) ? [...added, ...removed] : []))
      .flatMap((line) => line.text.match(NAME_OR_FOLDER) ?? []),
  ]);
  return listing(
    text(
      "Packages that may now use another copy of one of the repository's own, so that their tests don't check it",
      "这些包可能改用了本仓库某个包的另一份副本，因此它们的测试不再检查该包",
    ),
    [...lessLocal, ...(mentions.size > 0 ? await usersOfOtherCopies(known, mentions) : [])],
  );
}

/** The folders of the packages below the top in which more than tests changed. */
function changedMembers(known: KnownChange): string[] {
  const isTest = testMatcher(known);
  const folders = new Set(known.files.flatMap(({ path }) => (isTest(path) ? [] : posix.dirname(path))));
  return [...new Set([...folders].flatMap(foldersUpFrom))].filter(
    (folder) => folder !== "." && existsSync(join(known.repository.root, folder, "package.json")),
  );
}

/** The manifests that depend on an own package whose name or folder is mentioned, and for which Node finds another. */
async function usersOfOtherCopies(
  { repository, tree }: KnownChange,
  mentions: Set<string>,
): Promise<string[]> {
  const files = (await listFiles(repository, tree)).filter(
    ({ path }) => posix.basename(path) === "package.json",
  );
  const blobs = await readBlobs(
    repository,
    files.map(({ id }) => id),
  );
  const packages = files.map(({ path, id }) => {
    const { name, dependencies, devDependencies } = packageJsonIn(`${blobs.get(id)}`);
    const uses = [dependencies, devDependencies].flatMap((list) => Object.keys(list ?? {}));
    return { path, folder: join(repository.root, posix.dirname(path)), name: `${name}`, uses };
  });
  const own = packages.filter(({ name, path }) => mentions.has(name) || mentions.has(posix.dirname(path)));
  return packages.flatMap(({ path, folder, uses }) =>
    own
      .filter(({ name }) => uses.includes(name))
      .filter((used) => {
        const found = installedFor(folder, used.name);
        return found !== undefined && relativeInside(used.folder, found) === undefined;
      })
      .map(({ name }) => `${path} (${name})`),
  );
}

function installedFor(folder: string, name: string): string | undefined {
  const found = foldersUpFrom(folder)
    .map((above) => join(above, "node_modules", name))
    .find(existsSync);
  return found && realpathSync(found);
}
