// A script with no ending, such as `bin/tool`, names its language in its first line.
import { posix } from "node:path";
import { MODES, type TreeFile } from "./git/trees.ts";

const ENDINGS: Readonly<Record<string, string>> = {
  node: ".js",
  deno: ".ts",
  bun: ".ts",
  tsx: ".ts",
  python: ".py",
  ruby: ".rb",
  php: ".php",
  sh: ".sh",
  bash: ".sh",
  dash: ".sh",
  zsh: ".sh",
};
const INTERPRETER = new RegExp(String.raw`^#!.*?\b(${Object.keys(ENDINGS).join("|")})[\d.]*(?:\s|$)`);
/** Linux reads no more of the line than this. */
const LONGEST_LINE = 256;

/** Whether only its first line can tell that a file is code. */
export function mayHaveShebang({ path, mode }: TreeFile): boolean {
  return lacksEnding(path) && (mode === MODES.file || mode === MODES.executable);
}

/** The path, with the ending that the script's first line implies if it has none. */
export function withImpliedEnding(path: string, content: Buffer | undefined): string {
  const interpreter =
    lacksEnding(path) && INTERPRETER.exec(content?.toString("utf8", 0, LONGEST_LINE) ?? "")?.[1];
  return interpreter ? path + ENDINGS[interpreter] : path;
}

function lacksEnding(path: string): boolean {
  return posix.extname(path) === "";
}
