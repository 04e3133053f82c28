import type { Reader, Role, Sentence } from "../words/sentence.ts";
import type { State } from "./pattern.ts";
import { SLOTS, type Slots } from "./slots.ts";

/** What a pattern matched: each role that was played, and what filled each slot. */
export type Found = Partial<Record<Role, true> & Slots> & {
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

/** What has matched so far, newest first. */
interface Trail {
  name: string;
  value: unknown;
  before?: Trail;
}

/** A state's steps, sorted so that a word leads straight to the few that it can take. */
interface Exits<Goal> {
  roles: Map<Role, State<Goal>[]>;
  slots: { name: keyof Slots; read: Reader<unknown>; to: State<Goal> }[];
  goals: Goal[];
}

const NEGATIONS: ReadonlySet<string> = new Set<Role>(["NOT", "NO", "WITHOUT", "DIFFERS"]);
const EXITS = new WeakMap<State<unknown>, Exits<unknown>>();

/** Every way from a state to a goal. A word is tried as a phrase before it is tried as a name. */
export function matchAll<Goal>(
  start: State<Goal>,
  sentence: Sentence,
  from: number,
  canEndAt: (end: number) => boolean,
): Match<Goal>[] {
  const matches: Match<Goal>[] = [];

  function walk(state: State<Goal>, at: number, before?: Trail): void {
    const { roles, slots, goals } = exitsOf(state);
    if (goals.length > 0 && canEndAt(at))
      for (const goal of goals) matches.push({ goal, end: at, found: foundOn(before) });
    if (at === sentence.tokens.length) return;
    for (const { label: name, end } of sentence.phrasesAt(at)) {
      const states = roles.get(name);
      if (states) for (const to of states) walk(to, end, { name, value: true, before });
    }
    for (const { name, read, to } of slots)
      for (const { value, end } of sentence.once(read, at)) walk(to, end, { name, value, before });
  }

  walk(start, from);
  return matches;
}

function exitsOf<Goal>(state: State<Goal>): Exits<Goal> {
  const known = EXITS.get(state) as Exits<Goal> | undefined;
  if (known) return known;
  const exits: Exits<Goal> = { roles: new Map(), slots: [], goals: [] };
  for (const step of state) {
    if ("goal" in step) exits.goals.push(step.goal);
    else if ("role" in step) exits.roles.set(step.role, [...(exits.roles.get(step.role) ?? []), step.to]);
    else exits.slots.push({ name: step.slot, read: SLOTS[step.slot], to: step.to });
  }
  EXITS.set(state, exits);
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
