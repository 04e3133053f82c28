// Every run uses today's dependencies. So if one of the repository's own packages is swapped for a published release,
// even the replay tests that release.

import { join, posix } from "node:path";
import { type Text, text } from "../../../../core/lib/text.ts";
import { relativeInside } from "../../../repository/copy/paths.ts";
import type { ChangedText } from "../../../repository/git/blobs.ts";
import { diffLines, type LineDiff } from "../../../repository/git/diff.ts";
import { installedFor, packageJsonIn } from "../../../repository/replay/package-json.ts";
import type { KnownChange } from "../change-job.ts";
import { listing } from "./listing.ts";
import { isPackageJson } from "./packages/edited-manifests.ts";
import { excludes } from "./packages/installed.ts";
import { looseMembers } from "./packages/loose-members.ts";
import { changedMembers, type Member, membersOf } from "./packages/members.ts";
import { uncheckedUsers } from "./packages/unchecked-users.ts";

const NPM_MANIFEST = /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml)$/;
const OTHER_MANIFEST = /(?:^|\/)(?:Cargo\.toml|pyproject\.toml|go\.mod)$/;
/** How those others take a dependency from a folder. */
const FROM_FOLDER = /\{.*\b(?:path\s*=|workspace\s*=\s*true)|^\s*path\s*=\s*["']\.\.|=>\s*\./;
/** A dependency, or an entry in a list of members. */
const NAME_OR_FOLDER = /[\w@][\w@/.-]*/g;
const OTHER_COPY = text(
  "Packages that may now use another copy of one of the repository's own, so that their tests don't check it",
  "这些包可能改用了本仓库某个包的另一份副本，因此它们的测试不再检查该包",
);

export async function notesOnDependencies(
  known: KnownChange,
  changed: readonly ChangedText[],
): Promise<Text[]> {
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
  const members = mentions.size > 0 || changed.some(isPackageJson) ? await membersOf(known) : [];
  const mentioned = members.filter(({ name, folder }) => mentions.has(name) || mentions.has(folder));
  return [
    ...listing(OTHER_COPY, [
      ...lessLocal,
      ...usersOfOtherCopies(known.repository.root, members, mentioned),
      ...usersOfOldNames(members, changed.filter(isPackageJson)),
    ]),
    ...uncheckedUsers(known, members),
    ...looseMembers(known.repository.root, changed.filter(isPackageJson), members),
  ];
}

/** The manifests that depend on one of `own`, and get another package of its name, now or at the next install. */
function usersOfOtherCopies(root: string, members: readonly Member[], own: readonly Member[]): string[] {
  return members.flatMap(({ folder, uses }) =>
    own
      .filter(({ name }) => uses.has(name))
      .filter((used) => {
        const found = installedFor(join(root, folder), used.name);
        if (found === undefined) return false;
        const isOther = relativeInside(join(root, used.folder), found) === undefined;
        return isOther || excludes(uses.get(used.name) ?? "*", used.version);
      })
      .map(({ name }) => `${posix.join(folder, "package.json")} (${name})`),
  );
}

/** A link under a member's old name lasts only until the next install. */
function usersOfOldNames(members: readonly Member[], edited: readonly ChangedText[]): string[] {
  const names = new Set(members.map(({ name }) => name));
  const gone = edited.map(({ was }) => `${packageJsonIn(was).name}`).filter((name) => !names.has(name));
  return members.flatMap(({ folder, uses }) =>
    gone.filter((name) => uses.has(name)).map((name) => `${posix.join(folder, "package.json")} (${name})`),
  );
}
