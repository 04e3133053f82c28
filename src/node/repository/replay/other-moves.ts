import { posix } from "node:path";
import type { ClassifiedChange, ClassifiedFile } from "./classified-change.ts";
import { lostTests, testsLackedBy } from "./embedded/graft.ts";
import type { Move } from "./moves.ts";

type TextOf = ClassifiedChange["textOf"];

const DECLARES_NAME = /^(?:go\.mod|package\.json|Cargo\.toml)$/;
const NAME = /^module (\S+)|^\s*"?name"?\s*[:=]\s*"([^"]+)"/m;

/** Tests import a package by the name in its manifest, so a new name moves all of it. */
export function packageRenames(files: readonly ClassifiedFile[], textOf: TextOf): Move[] {
  return files
    .filter(({ path, role }) => role !== "test" && DECLARES_NAME.test(posix.basename(path)))
    .flatMap(({ before, after }) => {
      const [from, to] = [before, after].map((file) =>
        NAME.exec(textOf(file) ?? "")
          ?.slice(1)
          .join(""),
      );
      return from && to && from !== to ? { from, to } : [];
    });
}

/** The folders, such as `src`, that Python modules moved down into. The base's settings don't look there. */
export function newImportRoots(files: readonly ClassifiedFile[]): string[] | undefined {
  const roots = files.flatMap(({ role, path, before }) =>
    role === "source" && before?.path.endsWith(".py") && path.endsWith(`/${before.path}`)
      ? path.slice(0, -before.path.length - 1)
      : [],
  );
  return roots.length > 0 ? [...new Set(roots)] : undefined;
}

/** Finds inline tests that moved: all those that one source file lost appear verbatim in another. */
export function embeddedTestMoves(files: readonly ClassifiedFile[], textOf: TextOf): Move[] {
  const sources = files.filter(({ role }) => role === "source");
  return sources.flatMap(({ path, before, after }) => {
    const lost = lostTests(path, textOf(before) ?? "", textOf(after) ?? "");
    if (!before || lost.length === 0) return [];
    const gainsThem = (other: ClassifiedFile): boolean => {
      const lacked = (side: "before" | "after"): number =>
        testsLackedBy(other.path, textOf(other[side]) ?? "", lost).length;
      return other.path !== path && lacked("after") === 0 && lacked("before") === lost.length;
    };
    return sources.filter(gainsThem).map((other) => ({ from: before.path, to: other.path }));
  });
}
