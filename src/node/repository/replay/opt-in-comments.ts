import { type Comment, lex } from "../markers/prism.ts";

const OPT_INS = [
  { files: /\.[cm]?jsx?$/, grammar: "javascript", directive: /^\/{2,3}\s*@ts-check\b/, mustLead: true },
  { files: /\.[cm]?jsx?$/, grammar: "javascript", directive: /@flow\b/, mustLead: true },
  { files: /\.pyi?$/, grammar: "python", directive: /^#\s*pyright:.*\bstrict\b/, mustLead: false },
];
const MAY_OPT_IN = /@ts-check|@flow|pyright:/;
/** What must stay first in a file: a byte order mark, and a `#!` line. */
const OPENING = /^\uFEFF?(?:#!.*\r?\n)?/;

/**
 * A comment such as `// @ts-check` turns a type checker on for its file, so it is a setting. Gives `today` with
 * those of `before` that it lost.
 */
export function restoreOptIns(path: string, before: string, today: string): string {
  if (!MAY_OPT_IN.test(before)) return today;
  const lost = OPT_INS.filter(({ files }) => files.test(path)).flatMap(({ grammar, directive, mustLead }) => {
    const findIn = (text: string): string | undefined =>
      commentsIn(text, grammar, mustLead).find((comment) => directive.test(comment.text))?.text;
    return findIn(today) ? [] : (findIn(before) ?? []);
  });
  const lineEnd = today.includes("\r\n") ? "\r\n" : "\n";
  return today.replace(OPENING, (opening) => opening + [...lost, ""].join(lineEnd));
}

function commentsIn(text: string, grammar: string, onlyLeading: boolean): Comment[] {
  const { code, comments } = lex(text.replace(OPENING, ""), grammar);
  const codeStart = code.length - code.trimStart().length;
  return comments.filter(({ at }) => !onlyLeading || at < codeStart);
}
