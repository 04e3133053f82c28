import type { Budget } from "../budget.ts";
import { acceptedPattern } from "../patterns/pattern.ts";

const PIECE = /\*\*\/|\*+|\?|\{[^{}]*\}|./gs;
const WILDCARDS: Readonly<Record<string, string>> = {
  "**/": "(?:.*/)?",
  "**": ".*",
  "*": "[^/]*",
  "?": "[^/]",
};

export function hasWildcard(glob: string): boolean {
  return /[*?{]/.test(glob);
}

/** Resolves a path against `folder` to one relative to the repository's root. A leading "/" is the root. */
export function fromTop(path: string, folder = ""): string {
  const steps: string[] = [];
  for (const step of (path.startsWith("/") ? path : `${folder}/${path}`).split("/")) {
    if (step === "..") steps.pop();
    else if (step && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

/**
 * Whether a path is what a glob names, or lies under it. As in .gitignore, `*.md` with no slash fits at any
 * depth. It is matched by RE2, since a glob library's regular expressions could hold up a server.
 */
export function globMatcher(
  glob: string,
  folder: string | undefined,
  budget: Budget,
): (path: string) => boolean {
  const anchored = glob.startsWith("*") && !glob.includes("/") ? `**/${glob}` : glob;
  // `plain` is the leading folders that have no wildcard, including a final "." or "..".
  const [, plain = "", wild = ""] = /^((?:[^*?{]*\/)?(?:\.\.?$)?)(.*)$/s.exec(anchored) ?? [];
  const start = `${fromTop(plain, folder)}/`.replace(/^\/$/, "");
  const rest = wild ? `${toPattern(wild.replace(/\/$/, ""))}(?:/.*)?` : ".*";
  const pattern = acceptedPattern(`(?s)${rest}`, budget);
  return (path) => path.startsWith(start) && pattern.isAllOf(path.slice(start.length));
}

function toPattern(glob: string): string {
  return glob.replace(PIECE, (piece) => {
    if (piece.length > 1 && piece.startsWith("{"))
      return `(?:${piece.slice(1, -1).split(",").map(toPattern).join("|")})`;
    return WILDCARDS[piece.replace(/^\*{3,}/, "**")] ?? piece.replace(/[$()+.[\\\]^{|}]/, "\\$&");
  });
}
