import { RE2JS, RE2JSException, RE2JSSyntaxException } from "re2js";
import { cut, type Text, text } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import { LIMITS } from "../limits.ts";
import { meter } from "./meter.ts";
import { compileCost, expandedSize } from "./size.ts";

const SEARCH_COST = 30;
const CHARACTER_COST = 1.5;
/** Literal parts are looked for first, and a long one makes that search slower. */
const SOURCE_CHARACTER_COST = 0.01;
const INSTRUCTION_BYTES = 300;
const PATTERN_BYTES = 5_000;
const MOST_HELD_BYTES = 16 * 1024 * 1024;

export interface Pattern {
  /** Whether it matches anywhere in the text. */
  isIn(content: string): boolean;
  /** Whether it matches the text from end to end. */
  isAllOf(content: string): boolean;
}

/** Worded to follow the name of the field that holds the pattern. */
export interface BadPattern {
  problem: Text;
}

interface Cache {
  patterns: Map<string, Pattern | BadPattern>;
  heldBytes: number;
}

const caches = new WeakMap<Budget, Cache>();

/** An RE2 pattern whose compiling and matching are paid from the budget. It is compiled once a call. */
export function patternFor(source: string, budget: Budget): Pattern | BadPattern {
  const cache = caches.get(budget) ?? { patterns: new Map(), heldBytes: 0 };
  const known = cache.patterns.get(source);
  if (known) return known;
  const pattern = compile(source, budget, (bytes) => hold(cache, bytes));
  cache.patterns.set(source, pattern);
  caches.set(budget, cache);
  return pattern;
}

/** For a pattern that was accepted when its check was read. */
export function acceptedPattern(source: string, budget: Budget): Pattern {
  const pattern = patternFor(source, budget);
  if ("problem" in pattern) throw new TypeError("A check with a bad pattern was accepted");
  return pattern;
}

export function patternFlaw(source: string, budget: Budget): Text | undefined {
  const pattern = patternFor(source, budget);
  return "problem" in pattern ? pattern.problem : undefined;
}

function hold(cache: Cache, bytes: number): void {
  cache.heldBytes += bytes;
  if (cache.heldBytes <= MOST_HELD_BYTES) return;
  cache.patterns.clear();
  cache.heldBytes = 0;
}

function compile(source: string, budget: Budget, onAllocate: (bytes: number) => void): Pattern | BadPattern {
  if (source.length > LIMITS.patternCharacters || expandedSize(source) > LIMITS.patternSize) return TOO_LARGE;
  budget.spend(compileCost(source));
  let compiled: RE2JS;
  try {
    compiled = RE2JS.compile(source);
  } catch (error) {
    if (error instanceof RE2JSException) return { problem: syntaxProblem(error) };
    throw error;
  }
  onAllocate(PATTERN_BYTES + compiled.programSize() * INSTRUCTION_BYTES);
  meter(compiled, budget, onAllocate);
  const paidFor = (content: string): string => {
    budget.spend(SEARCH_COST + content.length * (CHARACTER_COST + source.length * SOURCE_CHARACTER_COST));
    return content;
  };
  return {
    isIn: (content) => compiled.test(paidFor(content)),
    isAllOf: (content) => compiled.testExact(paidFor(content)),
  };
}

const TOO_LARGE: BadPattern = {
  problem: text(
    `is too large a pattern: the most is ${LIMITS.patternCharacters} characters, or ${LIMITS.patternSize} with its counted repeats written out.`,
    `的模式过大：最多 ${LIMITS.patternCharacters} 个字符，展开计数重复后最多 ${LIMITS.patternSize} 个。`,
  ),
};

function syntaxProblem(error: RE2JSException): Text {
  const cause =
    error instanceof RE2JSSyntaxException
      ? `${error.getDescription()} at \`${cut(error.getPattern() ?? "", 60)}\``
      : cut(error.message, 100);
  return text(
    `is not a valid RE2 pattern (${cause}). RE2 has no lookaround and no backreferences.`,
    `不是合法的 RE2 模式（${cause}）。RE2 不支持环视和反向引用。`,
  );
}
