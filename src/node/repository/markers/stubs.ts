import { argumentsAt, statementBefore } from "./blocks.ts";
import { branchesAround, isConditional, isConstant } from "./conditions.ts";
import type { Block, CodeFile, MarkerRule } from "./language.ts";
import { TODO } from "./noted.ts";

const NOT_IMPLEMENTED = String.raw`not(?:[ _-]?(?:yet|been))*[ _-]?implemented|unimplemented|^\W*implement (?:me|this|later)|to be implemented|未实现|待实现`;
const STUB_MESSAGE = new RegExp(
  String.raw`${NOT_IMPLEMENTED}|^\W*(?:todo|fixme|tbd|wip|nyi|stub)(?:\W*$|\s*[:(!-]| implement)`,
  "i",
);
const UNFINISHED = new RegExp(
  String.raw`${NOT_IMPLEMENTED}|^\W*(?:todo|fixme|tbd|wip|stub|placeholder)\b`,
  "i",
);

const SUPPORTED_LATER = /not (?:yet supported|supported yet)/i;
const FOR_SUBCLASSES =
  /sub-?class|(?:must|should|to)(?: be)? overrid|derived|child class|abstract|implemented (?:by|in)\b/i;
const BASE_CLASS = /\bclass\s+\w*(?:Base|Abstract|Mixin|Interface)|\b(?:ABC|ABCMeta|Protocol|abstract)\b/;
const TYPE = /\b(?:class|module|trait|interface)\s+(\w+)/;
const CONTROL =
  /^(?:\}\s*)?(?:if|else|elif|elsif|unless|for|foreach|while|do|switch|match|case|try|catch|except|finally|with|class)\b/;
const FUNCTION = /^(?:async\s+)?def\b|(?:\)[^(){}=,]*|\)\s*\(.*\)|=>|\)\s*(?::|->).*)$/s;
const CATCH_ALL = /^(?:\}\s*)?(?:else\s*:?$|default\b|case _)|\b_\s*=>$/;
const ASSIGNMENT = /\b(?:(?:const|let|var|val) )?(\w+)(?:: [\w&]+)? :?=[\s(]*("_*")?/g;
const FURTHEST_MESSAGE = 500;

/** A "not implemented" error that is thrown, returned, panicked with or asserted, in any language. */
export const RAISED_STUB: MarkerRule = {
  sort: "stub",
  pattern:
    /\breturn\b[^\n;=]{0,80}?(?<!\bIs\([\w.]{1,40}, [\w.]{0,40})\b[eE]rr(?:Not(?:Yet)?|Un)[iI]mplemented\b|\b(?:throw(?:\s+new)?|raise|return\b[^\n;(]{0,80}?(?=\b(?:errors\.New|fmt\.Errorf|Err|Promise\.reject)\())\s*[\w.:\\]*|\b(?:panic!?|bail!|fatalError|log\.Fatalf?|unimplemented!)(?=\()|\bassert!?[ (](?:[Ff]alse|0) ?(?:,|&&|:)/g,
  count(file, end, { 0: words, index }): boolean {
    const [first] = argumentsAt(file, end) ?? [];
    const named = first && stringNamed(first.code, file, index);
    const message = (named ?? first)?.text ?? /^.*/.exec(file.text.slice(end, end + 200))?.[0] ?? "";
    const quoted = /["'`].*/s.exec(message)?.[0];
    const isPromised = SUPPORTED_LATER.test(quoted ?? "") && opensFunction(file, named?.at ?? index);
    const hasStubMessage = isPromised || STUB_MESSAGE.test(quoted ?? "");
    if (!hasStubMessage && !/(?:Not(?:Yet)?|Un|un)implemented/i.test(words)) return false;
    const refusesInput = !isPromised && /(?:un|not )supported/i.test(message);
    if (refusesInput || isInTest(file, index) || isAbstract(file, index)) return false;
    // An error with a message in a branch, or a bare one in a catch-all branch, rejects input and is no stub.
    const heads = [statementBefore(file, index), ...branchesAround(file, index).slice(0, 1)];
    const isRefusal = quoted ? isConditional(file, index) : heads.some((head) => CATCH_ALL.test(head));
    return hasStubMessage || !isRefusal;
  },
};

/** The string that a variable was given just before an offset. Ruff's rule EM101 has every message written so. */
function stringNamed(
  name: string,
  { code, text }: CodeFile,
  end: number,
): { text: string; at: number } | undefined {
  const from = Math.max(end - FURTHEST_MESSAGE, 0);
  const last = [...code.slice(from, end).matchAll(ASSIGNMENT)].findLast(([, target]) => target === name);
  if (!last?.[2]) return undefined;
  const [at, stringEnd] = [from + last.index, from + last.index + last[0].length];
  return { text: text.slice(stringEnd - last[2].length, stringEnd), at };
}

/** Whether nothing but a docstring comes before this in its function, so that every call gets here. */
function opensFunction(file: CodeFile, at: number): boolean {
  const [block] = file.blocksAround(file, at);
  return block !== undefined && isFunction(block) && /^[\s"_{]*$/.test(file.code.slice(block.start, at));
}

/** Stubs are allowed in tests, since a test double may leave out what the test doesn't call. */
export function isInTest(file: CodeFile, at: number): boolean {
  return file.isTest || file.blocksAround(file, at).some(({ head }) => /\bmod tests?$/.test(head));
}

/** Whether the offset is in a method that subclasses override, or in a `@singledispatch` fallback. */
function isAbstract(file: CodeFile, at: number): boolean {
  const { code, text } = file;
  const [method, owner] = file.blocksAround(file, at);
  if (!method) return false;
  const headStart = code.lastIndexOf(method.head, method.start);
  const decoratorsStart = Math.max(text.lastIndexOf("\n\n", headStart), owner?.start ?? 0);
  if (/@[\w.]*singledispatch/.test(code.slice(decoratorsStart, headStart))) return true;
  const [, name] = TYPE.exec(owner?.head ?? "") ?? [];
  if (!owner || !name) return false;
  const docstring = /^\s*"_*"/.exec(code.slice(owner.start, owner.end))?.[0] ?? "";
  return (
    BASE_CLASS.test(owner.head) ||
    /\b(?:interface|base class|abstract)\b/i.test(text.slice(owner.start, owner.start + docstring.length)) ||
    FOR_SUBCLASSES.test(text.slice(decoratorsStart, method.end)) ||
    new RegExp(String.raw`\bclass\s+\w+[^\n{]*\b${name}\b`).test(code)
  );
}

/** The offsets of the functions whose body is only a TODO and a constant. */
export function unfinishedBodies(file: CodeFile): number[] {
  const docstrings = [...file.code.matchAll(/^[ \t]+("_*")\s*$/gm)].map(({ 0: line, index }) => ({
    at: index + line.indexOf('"'),
    text: file.text.slice(index, index + line.length),
  }));
  const notes = [...file.comments, ...docstrings].filter(
    ({ text }) => TODO.test(text) || (!file.isTest && UNFINISHED.test(text)),
  );
  const starts = notes.flatMap(({ at }) => {
    const before = statementEndingAt(file, at);
    const [, expression] = ONE_LINE_FUNCTION.exec(before) ?? [];
    if (expression !== undefined) return isConstant(expression) ? at - before.length : [];
    const [block] = file.blocksAround(file, at);
    return block && isOnlyConstant(file, block) ? file.code.lastIndexOf(block.head, block.start) : [];
  });
  return [...new Set(starts)];
}

/** `() => 0;`, `f() { return 0; }` and `def f(): pass`, before a comment on the same line. */
const ONE_LINE_FUNCTION =
  /(?:\)(?:\s*:[^=]+)?\s*=>|\b(?:function|func|fn)\b[^{]*(?=\{.*\}\s*$)|\bdef\b.*\)[^:]*:)\s*([^\s{].*|\{.*\}\W*)$/;

function statementEndingAt({ code }: CodeFile, at: number): string {
  return code.slice(Math.max(code.lastIndexOf("\n", at - 1) + 1, at - 1_000), at);
}

function isOnlyConstant({ code }: CodeFile, block: Block): boolean {
  return isFunction(block) && isConstant(code.slice(block.start, block.end));
}

function isFunction({ head }: Block): boolean {
  return !CONTROL.test(head) && FUNCTION.test(head);
}
