import { isRole, type Role, type Sentence } from "../words/sentence.ts";
import { SLOTS, type Slots } from "./slots.ts";

/** What a pattern matched: each role that was played, and what filled each slot. */
export type Found = Partial<Record<Role, true> & Slots> & {
  /** How many words of negation there were. */
  negations: number;
  /** The clause has no subject of its own, and speaks of the one before it. */
  isInherited?: boolean;
};

/** What has matched so far, newest first. */
export interface Trail {
  name: string;
  value: unknown;
  before?: Trail;
}

export type Next = (end: number, trail: Trail | undefined) => void;

/** Calls `next` once for each way that it matches. */
export type Matcher = (sentence: Sentence, at: number, trail: Trail | undefined, next: Next) => void;

/**
 * Compiles a pattern: `ROLE` is any phrase of that role, `$slot` a name, number or value, `lower` another
 * pattern, and `( | )`, `?` and `*` are as in a regular expression.
 */
export function compile(pattern: string, named: Readonly<Record<string, string>>): Matcher {
  const parts = pattern.match(/[$\w]+|\S/g) ?? [];
  let position = 0;

  function choice(): Matcher {
    const options = [sequence()];
    while (parts[position++] === "|") options.push(sequence());
    return options.reduce(either);
  }

  function sequence(): Matcher {
    const steps: Matcher[] = [];
    while (position < parts.length && !"|)".includes(parts[position] as string)) steps.push(repeated(atom()));
    return steps.reduceRight((rest, step) => (sentence, at, trail, next) => {
      step(sentence, at, trail, (end, longer) => rest(sentence, end, longer, next));
    });
  }

  function repeated(step: Matcher): Matcher {
    const mark = parts[position];
    if (mark !== "?" && mark !== "*") return step;
    position++;
    return upTo(mark === "?" ? 1 : MOST_REPEATS, step);
  }

  function atom(): Matcher {
    const part = parts[position++] as string;
    if (part === "(") return choice();
    if (isRole(part)) return role(part);
    if (part.slice(1) in SLOTS) return slot(part.slice(1) as keyof Slots);
    const inner = named[part];
    if (inner === undefined) throw new Error(`The grammar has no "${part}"`);
    return compile(inner, named);
  }

  return choice();
}

/** Bounds `*`, so that the cost of a clause doesn't depend on the sentence's length. */
const MOST_REPEATS = 4;

function upTo(times: number, step: Matcher): Matcher {
  const rest = times > 1 ? upTo(times - 1, step) : undefined;
  return (sentence, at, trail, next) => {
    step(sentence, at, trail, rest ? (end, longer) => rest(sentence, end, longer, next) : next);
    next(at, trail);
  };
}

function either(first: Matcher, second: Matcher): Matcher {
  return (sentence, at, trail, next) => {
    first(sentence, at, trail, next);
    second(sentence, at, trail, next);
  };
}

function role(name: Role): Matcher {
  return (sentence, at, before, next) => {
    for (const { label, end } of sentence.phrasesAt(at)) {
      if (label === name) next(end, { name, value: true, before });
    }
  };
}

function slot(name: keyof Slots): Matcher {
  return (sentence, at, before, next) => {
    for (const { value, end } of sentence.once<unknown>(SLOTS[name], at)) next(end, { name, value, before });
  };
}

const NEGATIONS: ReadonlySet<string> = new Set<Role>(["NOT", "NO", "WITHOUT", "DIFFERS"]);

export function foundOn(trail: Trail | undefined): Found {
  const found: Found & Record<string, unknown> = { negations: 0 };
  for (let step = trail; step; step = step.before) {
    found[step.name] = step.value;
    if (NEGATIONS.has(step.name)) found.negations++;
  }
  return found;
}
