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
/** A pattern is evicted once its DFA states outgrow this. */
const MOST_GROWN_BYTES = 512 * 1024;
/** The whole cache is cleared once it outgrows this. */
const MOST_HELD_BYTES = 8 * 1024 * 1024;
/** RE2's errors for a pattern beyond its limits, such as `a{1001}`. */
const OVER_RE2_LIMIT = /invalid repeat count|expression (?:too large|nests too deeply)/;

export interface Pattern {
  /** Whether it matches anywhere in the text. */
  isIn(content: string): boolean;
  /** Whether it matches the text from end to end. */
  isAllOf(content: string): boolean;
}

export interface BadPattern {
  /** Completes a sentence that starts with the name of the field that holds the pattern. */
  problem: Text;
  /** The pattern may be valid, but exceeds a limit of ours or of RE2's. */
  isTooLarge: boolean;
}

type Compiled = ((budget: Budget) => Pattern) | BadPattern;

/** Agents send the same criteria again and again, so compiled patterns outlive their call. */
const cache = new Map<string, Compiled>();
let heldBytes = 0;

/** An RE2 pattern whose compiling and matching are paid from the budget. */
export function patternFor(source: string, budget: Budget): Pattern | BadPattern {
  const compiled = cache.get(source) ?? compile(source, budget);
  return "problem" in compiled ? compiled : compiled(budget);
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

function trackCacheSize(bytes: number): void {
  heldBytes += bytes;
  if (heldBytes <= MOST_HELD_BYTES) return;
  cache.clear();
  heldBytes = 0;
}

function compile(source: string, budget: Budget): Compiled {
  if (source.length > LIMITS.patternCharacters || expandedSize(source) > LIMITS.patternSize) return TOO_LARGE;
  budget.spend(compileCost(source));
  try {
    const regex = RE2JS.compile(source);
    trackCacheSize(PATTERN_BYTES + regex.programSize() * INSTRUCTION_BYTES);
    const compiled = metered(source, regex);
    cache.set(source, compiled);
    return compiled;
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return { problem: syntaxProblem(error), isTooLarge: OVER_RE2_LIMIT.test(error.message) };
  }
}

/** Calls share cached patterns. Matching is synchronous, so `payer` is always the current caller. */
function metered(source: string, regex: RE2JS): (budget: Budget) => Pattern {
  let payer: Budget;
  let grownBytes = 0;
  meter(regex, {
    spend: (units) => payer.spend(units),
    allocate(bytes: number): void {
      trackCacheSize(bytes);
      grownBytes += bytes;
    },
  });
  const match = (budget: Budget, content: string, method: "test" | "testExact"): boolean => {
    payer = budget;
    budget.spend(SEARCH_COST + content.length * (CHARACTER_COST + source.length * SOURCE_CHARACTER_COST));
    let isMatch: boolean | undefined;
    try {
      isMatch = regex[method](content);
      return isMatch;
    } finally {
      // Evict a pattern that threw mid-match or built too many states, so that it can't slow other calls.
      if (isMatch === undefined || grownBytes > MOST_GROWN_BYTES) cache.delete(source);
    }
  };
  return (budget) => ({
    isIn: (content) => match(budget, content, "test"),
    isAllOf: (content) => match(budget, content, "testExact"),
  });
}

const TOO_LARGE: BadPattern = {
  isTooLarge: true,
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
