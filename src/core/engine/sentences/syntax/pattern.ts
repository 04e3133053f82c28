import { isRole, type WordRole } from "../words/sentence.ts";
import { SLOTS, type Slots } from "./slots.ts";

/**
 * An automaton state: its transitions, and the rules that can end here. Computed lazily, since most states
 * are never reached.
 */
export type State<Goal> = () => readonly Step<Goal>[];

export type Step<Goal> =
  { role: WordRole; to: State<Goal> } | { slot: keyof Slots; to: State<Goal> } | { goal: Goal };

/** A compiled pattern fragment: given the state after it, returns the state before it. */
export type Piece = <Goal>(next: State<Goal>) => State<Goal>;

/** Bounds `*`, so that the cost of a clause doesn't depend on the sentence's length. */
const MOST_REPEATS = 3;

export function ending<Goal>(goal: Goal): State<Goal> {
  const steps = [{ goal }];
  return () => steps;
}

export function union<Goal>(states: readonly State<Goal>[]): State<Goal> {
  if (states.length === 1) return states[0] as State<Goal>;
  return lazy(() => {
    const steps = new Set<Step<Goal>>();
    for (const state of states) for (const step of state()) steps.add(step);
    return [...steps];
  });
}

/**
 * A compiler of patterns. `ROLE` is any phrase of that role, `$slot` a name, number or value, `lower` one of
 * the `named` patterns, and `( | )`, `?` and `*` are as in a regular expression.
 */
export function compiler(named: Readonly<Record<string, string>>): (pattern: string) => Piece {
  const pieces = new Map<string, Piece>();

  function pieceFor(word: string): Piece {
    if (isRole(word)) return (to) => lazy(() => [{ role: word, to }]);
    const slot = word.slice(1) as keyof Slots;
    if (slot in SLOTS) return (to) => lazy(() => [{ slot, to }]);
    const inner = named[word];
    if (inner === undefined) throw new Error(`The grammar has no "${word}"`);
    return parsePattern(inner, atom);
  }

  function atom(word: string): Piece {
    if (!pieces.has(word)) pieces.set(word, pieceFor(word));
    return pieces.get(word) as Piece;
  }

  return (pattern) => parsePattern(pattern, atom);
}

function parsePattern(pattern: string, atom: (word: string) => Piece): Piece {
  const parts = pattern.match(/[$\w]+|\S/g) ?? [];
  let position = 0;

  function choice(): Piece {
    const options = [sequence()];
    while (parts[position++] === "|") options.push(sequence());
    return (next) => union(options.map((option) => option(next)));
  }

  function sequence(): Piece {
    const part = parts[position];
    if (part === undefined || part === "|" || part === ")") return (next) => next;
    position++;
    const first = repeated(part === "(" ? choice() : atom(part));
    const rest = sequence();
    return (next) => first(lazy(() => rest(next)()));
  }

  function repeated(piece: Piece): Piece {
    const mark = parts[position];
    if (mark !== "?" && mark !== "*") return piece;
    position++;
    return upTo(mark === "?" ? 1 : MOST_REPEATS, piece);
  }

  return choice();
}

function upTo(times: number, piece: Piece): Piece {
  return (next) => union([piece(times === 1 ? next : upTo(times - 1, piece)(next)), next]);
}

function lazy<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
