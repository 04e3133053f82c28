import { classifiedChange } from "./classified-change.ts";
import type { Project } from "./project.ts";
import { putBacks } from "./put-back.ts";

const COMMENT_LINE = /^[ \t]*(?:#\s|\/\/).*/gm;
/** The names that a script imports, and a test's title. No test is lost with either. */
const LABEL =
  /(?<=^import\s+(?:\w+,\s*)?)\{[^{}]*\}|(?<=^const )\{[^{}]*\}(?= = require\()|(?<=^[ \t]*(?:describe|it|test)\()(["'])(?:\\.|(?!\1)[^\\\n])*\1(?=,)/gm;
const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;

/**
 * The old tests and settings that lost or changed a line. Layout, comments, labels and lines that went to another
 * file don't count, and nor does a name that was replaced everywhere by a new one.
 */
export async function checksThatLostLines(project: Project): Promise<string[]> {
  const { textOf } = await classifiedChange(project);
  const files = (await putBacks(project)).map(({ file, edits }) => {
    const followed = edits.find((edit) => "content" in edit)?.content.toString();
    const texts = [file.before && (followed ?? textOf(file.before)), textOf(file.after)];
    const [was = "", is = ""] = texts.map((text) => text?.replace(COMMENT_LINE, "").replace(LABEL, ""));
    return { path: file.path, was, is };
  });
  const [before, after] = [files.map(({ was }) => was).join("\n"), files.map(({ is }) => is).join("\n")];
  const oldWords = new Set(before.match(WORD));
  const keptWords = new Set(after.match(WORD)?.filter((word) => oldWords.has(word)));
  const outline = (text: string): string =>
    text
      .replace(WORD, (word) => (keptWords.has(word) ? word : "?"))
      .replace(/\s+/g, "")
      .replace(/\?+/g, "?");
  const today = outline(after);
  const searchedTo = new Map<string, number>();
  // A line that was there twice must still be there twice.
  const isKept = (line: string): boolean => {
    const at = today.indexOf(line, searchedTo.get(line));
    searchedTo.set(line, at < 0 ? today.length : at + line.length);
    return at >= 0;
  };
  return files.filter(({ was }) => !was.split("\n").map(outline).every(isKept)).map(({ path }) => path);
}
