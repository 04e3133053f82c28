import { isRole, type Role } from "../words/sentence.ts";
import { SLOTS, type Slots } from "./slots.ts";

/** A place in the grammar: every step that may come next, and every rule that may end here. */
export type State<Goal> = readonly Step<Goal>[];

export type Step<Goal> =
  { role: Role; to: State<Goal> } | { slot: keyof Slots; to: State<Goal> } | { goal: Goal };

/** A piece of a pattern: given what follows it, the state before it. */
type Piece = <Goal>(next: State<Goal>) => State<Goal>;

/** Bounds `*`, so that the cost of a clause doesn't depend on the sentence's length. */
const MOST_REPEATS = 3;

/**
 * Compiles a pattern that leads on to `next`. `ROLE` is any phrase of that role, `$slot` a name, number or
 * value, `lower` one of the `named` patterns, and `( | )`, `?` and `*` are as in a regular expression.
 */
export function compile<Goal>(
  pattern: string,
  named: Readonly<Record<string, string>>,
  next: State<Goal>,
): State<Goal> {
  return parsePattern(pattern, named)(next);
}

function parsePattern(pattern: string, named: Readonly<Record<string, string>>): Piece {
  const parts = pattern.match(/[$\w]+|\S/g) ?? [];
  let position = 0;

  function choice(): Piece {
    const options = [sequence()];
    while (parts[position++] === "|") options.push(sequence());
    return (next) => [...new Set(options.flatMap((option) => option(next)))];
  }

  function sequence(): Piece {
    const pieces: Piece[] = [];
    while (position < parts.length && !"|)".includes(parts[position] as string))
      pieces.push(repeated(atom()));
    return (next) => pieces.reduceRight((rest, piece) => piece(rest), next);
  }

  function repeated(piece: Piece): Piece {
    const mark = parts[position];
    if (mark !== "?" && mark !== "*") return piece;
    position++;
    return upTo(mark === "?" ? 1 : MOST_REPEATS, piece);
  }

  function atom(): Piece {
    const part = parts[position++] as string;
    if (part === "(") return choice();
    if (isRole(part)) return (to) => [{ role: part, to }];
    if (part.slice(1) in SLOTS) return (to) => [{ slot: part.slice(1) as keyof Slots, to }];
    const inner = named[part];
    if (inner === undefined) throw new Error(`The grammar has no "${part}"`);
    return parsePattern(inner, named);
  }

  return choice();
}

function upTo(times: number, piece: Piece): Piece {
  return (next) => (times === 0 ? next : [...new Set([...piece(upTo(times - 1, piece)(next)), ...next])]);
}
