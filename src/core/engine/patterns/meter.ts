import type { RE2JS } from "re2js";

const STATE_COST = 200;
const THREAD_COST = 20;
const FALLBACK_STEP_COST = 3;

interface Account {
  spend(units: number): void;
  allocate(bytes: number): void;
}

/** The internals of re2js that `meter` patches. They are not public API, so tests guard against changes. */
interface Matcher {
  onepass: unknown;
  dfa: { numClasses: number; closure(...args: unknown[]): { pcs: number[] } };
  doExecuteNFA(input: { endPos(): number }, ...args: unknown[]): unknown;
}

/**
 * Patches a compiled pattern to charge for the work that it actually does. Most patterns cache a few DFA
 * states and then take one step per character. Charging for the worst case, a step per instruction per
 * character, would refuse an ordinary pattern on a long log.
 */
export function meter(compiled: RE2JS, { spend, allocate }: Account): void {
  const matcher = compiled.re2() as unknown as Matcher;
  const { dfa } = matcher;
  const size = compiled.programSize();
  const buildState = dfa.closure.bind(dfa);
  const runWithoutCache = matcher.doExecuteNFA.bind(matcher);

  // This shortcut for anchored patterns would run unmetered.
  matcher.onepass = null;
  dfa.closure = (...args) => {
    const state = buildState(...args);
    spend(STATE_COST + state.pcs.length * THREAD_COST + size + dfa.numClasses / 4);
    allocate(200 + 8 * (state.pcs.length + dfa.numClasses));
    return state;
  };
  matcher.doExecuteNFA = (input, ...args) => {
    spend(input.endPos() * size * FALLBACK_STEP_COST);
    return runWithoutCache(input, ...args);
  };
}
