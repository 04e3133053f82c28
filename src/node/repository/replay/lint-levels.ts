import { codeOf } from "../markers/find-markers.ts";

const INNER_ATTRIBUTES = /^(?:\s*#!\[[^\]]*\])*/;
const STRICTER = /#!\[\s*(?:cfg_attr\([^\]]*,\s*)?(?:deny|forbid|warn)\s*\([^\]]*\]/g;

/** A Rust file's `#![deny(…)]` is a setting of the linter. Gives `today` with those of `before` that it lost. */
export function restoreLintLevels(path: string, before: string, today: string): string {
  if (!path.endsWith(".rs") || !before.includes("#![")) return today;
  const header = headerOf(path, today);
  const kept = new Set(
    [...header.matchAll(STRICTER)].flatMap(([attribute]) => lintsIn(attribute)).flatMap(withLowerLevels),
  );
  const lost = [...headerOf(path, before).matchAll(STRICTER)]
    .filter(([attribute]) => !lintsIn(attribute).every((lint) => kept.has(lint)))
    .map(({ 0: attribute, index }) => before.slice(index, index + attribute.length))
    .join("\n");
  if (!lost) return today;
  // The last attribute for a lint wins.
  return header
    ? `${today.slice(0, header.length)}\n${lost}${today.slice(header.length)}`
    : `${lost}\n${today}`;
}

/** The attributes that open a file, with comments and strings blanked. */
function headerOf(path: string, source: string): string {
  return INNER_ATTRIBUTES.exec(codeOf(path, source))?.[0] ?? "";
}

/** Each lint with its level and condition, so that adding to a list, or sorting it, loses nothing. */
function lintsIn(attribute: string): string[] {
  const [, level, list = ""] = /^(.*(?:deny|forbid|warn))\(([^)]*)/.exec(attribute.replace(/\s+/g, "")) ?? [];
  return list.split(",").flatMap((lint) => (lint ? `${level} ${lint}` : []));
}

function withLowerLevels(lint: string): string[] {
  return [lint, lint.replace("forbid ", "deny "), lint.replace(/(?:forbid|deny) /, "warn ")];
}
