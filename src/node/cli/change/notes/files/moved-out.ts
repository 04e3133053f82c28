import { type Text, text } from "../../../../../core/lib/text.ts";
import { withinAny } from "../../../../repository/globs.ts";
import { manifestIn, scriptsIn } from "../../../../repository/replay/package-json.ts";
import { isCode } from "../../../../repository/replay/roles.ts";
import type { KnownChange } from "../../change-job.ts";
import { sourceMatcher } from "../../paths.ts";
import { listing } from "../listing.ts";

const MOVED_OUT = text(
  "Source that moved out of the paths that a command or script names",
  "移到了某条命令或脚本所指定路径之外的源码",
);

/** A linter that is given `packages/s*` says nothing when a package leaves that. */
export function movedOutOfCommands(known: KnownChange): Text[] {
  const isSource = sourceMatcher(known, isCode);
  const moves = known.files.flatMap(({ status, before, path }) =>
    status === "renamed" && before && isSource(path) ? { from: before.path, to: path } : [],
  );
  if (moves.length === 0) return [];
  const lines = [
    ...known.commands.flatMap(({ line, folder }) => (folder === "" ? line : [])),
    ...scriptsIn(manifestIn(known.repository.root)).map(([, script]) => script),
  ];
  const reaches = lines.map((line) => withinAny(pathsIn(line)));
  return listing(
    MOVED_OUT,
    moves.flatMap(({ from, to }) => (reaches.some((reach) => reach(from) && !reach(to)) ? to : [])),
  );
}

function pathsIn(line: string): string[] {
  return line.match(/(?<=\s["']?(?:\.\/)?)[\w*@{][^\s"']*/g) ?? [];
}
