// Tests seldom load every module, and plain JavaScript has no compiler to say that an import leads nowhere.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type Text, text } from "../../../../../core/lib/text.ts";
import type { ChangedText } from "../../../../repository/git/blobs.ts";
import { MOST_SEARCHED } from "../../../../repository/git/trees.ts";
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
const DANGLING = text("Imports that lead to no file", "指向不存在文件的导入");

/** Ask after the commands, which may build the files. */
export async function danglingImports(known: KnownChange, scripts: readonly ChangedText[]): Promise<Text[]> {
  const isSource = sourceMatcher(known, isScript);
  const uses = scripts.flatMap(({ path, was, is }) =>
    danglingIn(known, path, is, (target, written) => !was.includes(written) && hasFolder(known, target)),
  );
  const gone = known.files.flatMap(({ before, after }) =>
    before && before.path !== after?.path && isSource(before.path) ? moduleOf(before.path) : [],
  );
  for (const module of gone.slice(0, MOST_SEARCHED)) {
    for (const { path, text } of await textsWith(`/${posix.basename(module)}`, {
      ...known,
      accepts: isSource,
    }))
      uses.push(
        ...danglingIn(known, path, text, (target) => target === module || moduleOf(target) === module),
      );
  }
  return listing(DANGLING, placesOf(uses));
}

function danglingIn(
  { repository: { root } }: KnownChange,
  path: string,
  content: string,
  isWanted: (target: string, written: string) => boolean,
): Import[] {
  const isDangling = (written: string): boolean => {
    const target = posix.join(posix.dirname(path), written);
    return RELATIVE.test(written) && isWanted(target, written) && !hasModule(join(root, target));
  };
  return importsIn(path, content, isDangling).map((name) => ({ path, name }));
}

/** Where its folder is missing too, it may be a build that nobody made. */
function hasFolder({ repository }: KnownChange, target: string): boolean {
  return existsSync(join(repository.root, posix.dirname(target)));
}

/** An import may leave out the ending, or say `.js` for a TypeScript file. */
function hasModule(target: string): boolean {
  const stem = posix.basename(target).replace(/\.[cm]?jsx?$/, "");
  return existsSync(target) || namesIn(posix.dirname(target)).some((name) => name.startsWith(`${stem}.`));
}
