import { type Comment, lex } from "../markers/prism.ts";

const JAVASCRIPT = { files: /\.[cm]?jsx?$/, grammar: "javascript", mustLead: true };
const PYTHON = { files: /\.pyi?$/, grammar: "python", mustLead: false };
/** Lexing is slow, so it is done only for a file that holds the `word`. */
const OPT_INS = [
  { ...JAVASCRIPT, word: "@ts-check", directive: /^\/{2,3}\s*@ts-check\b/ },
  { ...JAVASCRIPT, word: "@flow", directive: /@flow\b/ },
  { ...PYTHON, word: "pyright:", directive: /^#\s*pyright:.*\bstrict\b/ },
];
/** What must stay first in a file: a byte order mark, and a `#!` line. */
const OPENING = /^\uFEFF?(?:#!.*\r?\n)?/;

/**
 * A comment such as `// @ts-check` turns a type checker on for its file, so it is a setting. Gives `today` with
 * those of `before` that it lost.
 */
export function restoreOptIns(path: string, before: string, today: string): string {
  const possible = OPT_INS.filter(({ files, word }) => files.test(path) && before.includes(word));
  const lost = possible.flatMap(({ grammar, directive, mustLead }) => {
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
