import { type Json, stringifyJson } from "../../../lib/json.ts";
import type { Note, SingleCheck } from "../../check.ts";
import { couldNotRun, type Reason } from "../../finding.ts";

export type Fields = { type: SingleCheck["type"] } & Record<string, Json | undefined>;

export interface Part {
  fields: Fields;
  note?: Note;
  /** The key is not in the evidence, so another reading of the same words may be better. */
  isGuess?: boolean;
}

/** A check that has not been validated yet. */
export type Draft = Part | { type: "all" | "any"; of: Draft[] };

/** Undefined where the words ask for something that no check can show. */
export type Meaning = Draft | undefined;

export const NONE: Fields = { type: "compare", of: "count", op: "eq", value: 0 };

export function allOf(meanings: readonly Meaning[]): Meaning {
  return joined("all", meanings);
}

export function anyOf(meanings: readonly Meaning[]): Meaning {
  return joined("any", meanings);
}

function joined(type: "all" | "any", meanings: readonly Meaning[]): Meaning {
  if (meanings.length <= 1) return meanings[0];
  if (!meanings.every((meaning) => meaning !== undefined)) return undefined;
  const of = meanings.flatMap((draft) => ("of" in draft && draft.type === type ? draft.of : draft));
  // "Tests pass with no failures" says one thing twice, and its tests must not be counted twice.
  const distinct = [...new Map(of.map((draft) => [stringifyJson(draft), draft])).values()];
  return distinct.length > 1 ? { type, of: distinct } : distinct[0];
}

export function partsOf(draft: Draft): Part[] {
  return "of" in draft ? draft.of.flatMap(partsOf) : [draft];
}

/** Marks a part as impossible to judge, with the reason. Its fields still show how the words were read. */
export function blocked(part: Part, shortfall: Reason): Part {
  return { ...part, note: { obstacle: couldNotRun(shortfall) } };
}

/** For spreading into fields: `negate` appears only when it is on. */
export function negated(isNegated: boolean): { negate?: true } {
  return isNegated ? { negate: true } : {};
}
