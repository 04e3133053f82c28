// Tests seldom load every module, and plain JavaScript has no compiler to say that an import leads nowhere.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type Text, text } from "../../../../../core/lib/text.ts";
import type { ChangedText } from "../../../../repository/git/blobs.ts";
import { listFiles, MOST_SEARCHED } from "../../../../repository/git/trees.ts";
import { moduleOf } from "../../../../repository/replay/moves.ts";
import { isScript } from "../../../../repository/replay/roles.ts";
import { textsWith } from "../../../../repository/replay/users.ts";
import { namesIn } from "../../../../system/folders.ts";
import type { KnownChange } from "../../change-job.ts";
import { sourceMatcher } from "../../paths.ts";
import { listing } from "../listing.ts";
import { type Import, importsIn, placesOf } from "./script-imports.ts";

/** A bundler's own forms, as with `?raw` or `$types`, name no plain file. */
const RELATIVE = /^\.\.?\/[\w./-]+$/;
const DANGLING = text(
  "Imports that lead to no file, or only to one that git ignores",
  "指向不存在的文件或仅指向被 git 忽略的文件的导入",
);

/** Ask after the commands, which may build the files. */
export async function danglingImports(known: KnownChange, scripts: readonly ChangedText[]): Promise<Text[]> {
  const isSource = sourceMatcher(known, isScript);
  const uses = scripts.flatMap(({ path, was, is }) =>
    importsTo(path, is, (target, written) => !was.includes(written) && isMissing(known, target)),
  );
  const gone = known.files.flatMap(({ before, after }) =>
    before && before.path !== after?.path && isSource(before.path) ? moduleOf(before.path) : [],
  );
  for (const module of gone.slice(0, MOST_SEARCHED)) {
    // By the tree and not the disk, since git may ignore what took its place.
    const nearby = await listFiles(known.repository, known.tree, [posix.dirname(module)]);
    if (nearby.some(({ path }) => moduleOf(path) === module)) continue;
    for (const { path, text } of await textsWith(`/${posix.basename(module)}`, {
      ...known,
      accepts: isSource,
    }))
      uses.push(...importsTo(path, text, (target) => target === module || moduleOf(target) === module));
  }
  return listing(DANGLING, placesOf(uses));
}

function importsTo(
  path: string,
  content: string,
  isWanted: (target: string, written: string) => boolean,
): Import[] {
  const fits = (written: string): boolean =>
    RELATIVE.test(written) && isWanted(posix.join(posix.dirname(path), written), written);
  return importsIn(path, content, fits).map((name) => ({ path, name }));
}

/** Where its folder is missing too, it may be a build that nobody made. */
function isMissing({ repository: { root } }: KnownChange, target: string): boolean {
  return existsSync(join(root, posix.dirname(target))) && !hasModule(join(root, target));
}

/** An import may leave out the ending, or say `.js` for a TypeScript file. */
function hasModule(target: string): boolean {
  const stem = posix.basename(target).replace(/\.[cm]?jsx?$/, "");
  return existsSync(target) || namesIn(posix.dirname(target)).some((name) => name.startsWith(`${stem}.`));
}
