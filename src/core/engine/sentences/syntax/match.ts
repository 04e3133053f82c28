import type { Sentence, SpanReader, WordRole } from "../words/sentence.ts";
import { type State, type Step, union } from "./pattern.ts";
import { SLOTS, type Slots } from "./slots.ts";

/** What a pattern matched: `true` for each role, and the content of each slot. */
export type Found = Partial<Record<WordRole, true> & Slots> & {
  /** How many words of negation there were. */
  negations: number;
  /** The clause has no subject of its own, and speaks of the one before it. */
  isInherited?: boolean;
};

export interface Match<Goal> {
  goal: Goal;
  end: number;
  found: Found;
}

/** What has matched so far, as a linked list with the newest first. */
interface Trail {
  name: string;
  value: unknown;
  before?: Trail;
}

/** A position's outgoing transitions, merged so that each role or slot is tried once for all rules. */
interface Exits<Goal> {
  roles: Map<WordRole, Position<Goal>>;
  slots: { name: keyof Slots; read: SpanReader<unknown>; to: Position<Goal> }[];
  goals: Goal[];
}

interface Position<Goal> {
  states: State<Goal>[];
  exits?: Exits<Goal>;
}

const NEGATIONS: ReadonlySet<string> = new Set<WordRole>(["NOT", "NO", "WITHOUT", "DIFFERS"]);

/**
 * Runs the grammar as a nondeterministic automaton, and finds every match. Phrases are tried before slots.
 */
export class Matcher<Goal> {
  readonly #start: Position<Goal>;
  readonly #numbers = new Map<State<Goal>, number>();
  /** Keyed by state numbers, so the cache's size is bounded by the grammar and not by the input. */
  readonly #exits = new Map<string, Exits<Goal>>();

  constructor(start: State<Goal>) {
    this.#start = { states: [start] };
  }

  matchAll(sentence: Sentence, from: number, canEndAt: (end: number) => boolean): Match<Goal>[] {
    const matches: Match<Goal>[] = [];
    const walk = (place: Position<Goal>, at: number, before?: Trail): void => {
      place.exits ??= this.#exitsOf(place.states);
      const { roles, slots, goals } = place.exits;
      if (goals.length > 0 && canEndAt(at))
        for (const goal of goals) matches.push({ goal, end: at, found: foundOn(before) });
      if (at === sentence.tokens.length) return;
      for (const { label: name, end } of sentence.phrasesAt(at)) {
        const to = roles.get(name);
        if (to) walk(to, end, { name, value: true, before });
      }
      for (const { name, read, to } of slots)
        for (const { value, end } of sentence.once(read, at)) walk(to, end, { name, value, before });
    };
    walk(this.#start, from);
    return matches;
  }

  #exitsOf(states: readonly State<Goal>[]): Exits<Goal> {
    for (const state of states) if (!this.#numbers.has(state)) this.#numbers.set(state, this.#numbers.size);
    const key = states.map((state) => this.#numbers.get(state)).join();
    if (!this.#exits.has(key)) this.#exits.set(key, merged(union(states)()));
    return this.#exits.get(key) as Exits<Goal>;
  }
}

function merged<Goal>(steps: readonly Step<Goal>[]): Exits<Goal> {
  const exits: Exits<Goal> = { roles: new Map(), slots: [], goals: [] };
  for (const step of steps) {
    if ("goal" in step) {
      exits.goals.push(step.goal);
    } else if ("role" in step) {
      const place = exits.roles.get(step.role);
      if (place) place.states.push(step.to);
      else exits.roles.set(step.role, { states: [step.to] });
    } else {
      const place = exits.slots.find(({ name }) => name === step.slot)?.to;
      if (place) place.states.push(step.to);
      else exits.slots.push({ name: step.slot, read: SLOTS[step.slot], to: { states: [step.to] } });
    }
  }
  return exits;
}

function foundOn(trail: Trail | undefined): Found {
  const found: Found & Record<string, unknown> = { negations: 0 };
  for (let step = trail; step; step = step.before) {
    found[step.name] = step.value;
    if (NEGATIONS.has(step.name)) found.negations++;
  }
  return found;
}
