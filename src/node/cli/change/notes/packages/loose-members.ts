// A workspace's members find each other through links, which an install elsewhere may not make.

import { join, posix } from "node:path";
import picomatch from "picomatch";
import { type Text, text } from "../../../../../core/lib/text.ts";
import type { ChangedText } from "../../../../repository/git/blobs.ts";
import { filesToday } from "../../../../repository/replay/base-files.ts";
import {
  installedFor,
  manifestIn,
  memberGlobs,
  packageJsonIn,
} from "../../../../repository/replay/package-json.ts";
import { listing } from "../listing.ts";
import type { Member } from "./members.ts";

const UNLISTED = text(
  "Packages that are linked here, but that the workspace doesn't list, so a fresh install may lack them",
  "在本机已链接、但工作区没有列出的包（全新安装可能不包含它们）",
);
const PRIVATE = text(
  "Published packages that start to depend on a private one, which their users can't install",
  "开始依赖私有包的已发布包（其使用者无法安装该私有包）",
);

export function looseMembers(
  root: string,
  manifests: readonly ChangedText[],
  members: readonly Member[],
): Text[] {
  if (manifests.length === 0 || members.length === 0) return [];
  const added = new Set(
    manifests.flatMap(({ path, before }) => (before?.path === path ? [] : posix.dirname(path))),
  );
  const isLinkedTo = (from: string, { name, folder }: Member): boolean =>
    installedFor(join(root, from), name) === join(root, folder);
  const privates = new Map(members.flatMap((member) => (member.isPrivate ? [[member.name, member]] : [])));
  const users = manifests.flatMap(({ path, ...texts }) => {
    const [was, is] = [packageJsonIn(texts.was), packageJsonIn(texts.is)];
    const gained = Object.keys(is.dependencies ?? {}).filter(
      (name) => !Object.hasOwn(was.dependencies ?? {}, name),
    );
    const used = is.private === true ? [] : gained.flatMap((name) => privates.get(name) ?? []);
    return used.flatMap((member) =>
      isLinkedTo(posix.dirname(path), member) ? `${path} (${member.name})` : [],
    );
  });
  const globs = memberGlobs(manifestIn(root), filesToday(root, ".").read("pnpm-workspace.yaml"));
  const isListed = picomatch(globs);
  const unlisted = members.filter(
    (member) =>
      globs.length > 0 && added.has(member.folder) && !isListed(member.folder) && isLinkedTo(".", member),
  );
  return [
    ...listing(PRIVATE, users),
    ...listing(
      UNLISTED,
      unlisted.map(({ folder }) => folder),
    ),
  ];
}
