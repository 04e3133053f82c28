import { setOf } from "../../../core/lib/text.ts";
import { argumentsAt, statementBefore } from "./blocks.ts";
import type { CodeFile } from "./language.ts";

/** Keywords, literals and built-in constructors: the words that a constant expression may contain. */
const CONSTANT_WORDS = setOf(`true false True False null nil None undefined NaN nullptr NULL not and or is in
  Boolean bool return pass Ok Some Unit new default Default Vec vec String to_string into Promise resolve
  list dict set tuple str int float Array Map Set Optional empty`);
/** An identifier that is read: not a property, the key in `key: value`, or the type in `Type{}`. */
const NAME = /(?<![\w."])(?!\w+\s*:(?!:))[A-Za-z_$][\w$]*(?![\w$]|\{\})/g;
const FALSE = /^(?:false|False|0|null|nil|None|undefined|""|(?:!|not )\s*(?:true|True|1))$/;
const OR_TRUE = /(?:\|\||\bor)\s*(?:true|True|1)\s*$|^\s*(?:true|True|1)\s*(?:\|\||or\b)/;
const AND_FALSE = /(?:&&|\band)\s*(?:false|False|0)\s*$|^\s*(?:false|False|0)\s*(?:&&|and\b)/;

const BRANCH =
  /^(?:\}\s*)?(?:(?:else\s*)?(?:if|elif|elsif|elseif|unless|guard)\b(?<condition>.*)|(?:else|switch|select|case|default|when|catch|except|rescue)\b)|\bmatch\s+\S|\.catch\(/s;
/** An operator or keyword that makes the rest of its statement conditional. */
const CHOICE = /&&|\|\||\?(?![.:])|\b(?:and|or|else)\b/;
const EARLY_EXIT = /\b(?:return|continue|break)\b/g;
const FURTHEST_GUARD = 500;

export function isConstant(code: string): boolean {
  for (const [name] of code.matchAll(NAME)) if (!CONSTANT_WORDS.has(name)) return false;
  return true;
}

/** A condition's constant value, or undefined if it may vary. A constant that isn't clearly false is true. */
export function fixedValueOf(condition: string, file: CodeFile): boolean | undefined {
  const bare = condition
    .trim()
    .replace(/^\((.*)\)$/s, "$1")
    .replace(/^(!|not )?(\w+)$/, (_, not = "", name) => not + literalOf(name, file));
  if (FALSE.test(bare) || AND_FALSE.test(bare)) return false;
  return isConstant(bare) || OR_TRUE.test(bare) ? true : undefined;
}

/** Resolves a name that the file assigns exactly once, to a literal. Any other name is returned as it is. */
function literalOf(name: string, { code }: CodeFile): string {
  const assignment = new RegExp(String.raw`\b${name}\b(?: *: *\w+)?\s*:?=(?![=>])\s*([^;\n]*)`, "g");
  const [only, other] = [...code.matchAll(assignment)].map(([, value = ""]) => value.trim());
  return only && !other && /^(?:true|false|True|False|\d+|"_*")$/.test(only) ? only : name;
}

/** The heads of the branches that an offset is in, innermost first, leaving out those that are always taken. */
export function branchesAround(file: CodeFile, at: number): string[] {
  const heads = [statementBefore(file, at), ...file.blocksAround(file, at).map(({ head }) => head)];
  return heads.filter((head) => {
    const branch = BRANCH.exec(head);
    // A skip in a handler for assertion errors hides a failure, so it counts as unconditional.
    if (!branch || /\bAssertion(?:Failed)?Error\b/.test(head)) return false;
    const condition = branch.groups?.condition?.replace(/:\s*$/, "");
    return condition === undefined || fixedValueOf(condition, file) !== true;
  });
}

/** Whether the code at an offset runs only in some circumstances. */
export function isConditional(file: CodeFile, at: number): boolean {
  if (branchesAround(file, at).length > 0) return true;
  const before = statementBefore(file, at);
  const [condition = ""] = before.split(CHOICE);
  if (
    condition !== before &&
    fixedValueOf(condition.replace(/^.*(?:\(|= )(?![^(]*\))/s, ""), file) === undefined
  )
    return true;
  const restOfLine = /^.*/.exec(file.code.slice(at, at + 1_000))?.[0] ?? "";
  const [, trailing] = /\s(?:if|unless)\s(?!\()(.+?)(?:\selse\s.*)?$/.exec(restOfLine) ?? [];
  if (trailing && fixedValueOf(trailing, file) === undefined) return true;
  return followsGuard(file, at);
}

/** Whether a conditional early exit precedes the offset, as in `if (hasDocker) return; t.skip()`. */
function followsGuard(file: CodeFile, at: number): boolean {
  const [block] = file.blocksAround(file, at);
  if (!block || /\b(?:class|describe|suite|context|module|mod|impl)\b/.test(block.head)) return false;
  const from = Math.max(block.start, at - FURTHEST_GUARD);
  const exits = file.code.slice(from, at).matchAll(EARLY_EXIT);
  return [...exits].some(({ index }) => {
    const exit = from + index;
    const inner = file.blocksAround(file, exit).filter(({ start }) => start > block.start);
    const isOwn = inner.every(({ head }) => BRANCH.test(head) || /^(?:for|try)\b/.test(head));
    return (
      isOwn &&
      (branchesAround(file, exit).length > 0 || /^.*\s(?:if|unless)\s/.test(file.code.slice(exit, at)))
    );
  });
}

/** For a rule about a call such as `skipIf(…)`: it counts only if its first argument is always `value`. */
export function whenAlways(value: boolean): (file: CodeFile, end: number) => boolean {
  return (file, end) => {
    const [condition] = argumentsAt(file, end) ?? [];
    return condition !== undefined && fixedValueOf(condition.code, file) === value;
  };
}
