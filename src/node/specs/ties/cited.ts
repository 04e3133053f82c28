import { siblingSpecNames } from "../names.ts";
import type { Spec } from "../spec.ts";
import { Citations, type NamedTest } from "./citations.ts";

/** Lists of values, by a spec's criterion. */
export class ByCriterion<Value> {
  readonly #specs = new Map<Spec, Map<string, Set<Value>>>();

  add(spec: Spec, id: string, value: Value): void {
    const ids = this.#specs.get(spec) ?? new Map<string, Set<Value>>();
    this.#specs.set(spec, ids.set(id, (ids.get(id) ?? new Set<Value>()).add(value)));
  }

  get(spec: Spec, id: string): Value[] {
    return [...(this.#specs.get(spec)?.get(id) ?? [])];
  }
}

export interface Cited<Test> {
  /** The tests that name the spec as well as the id. */
  named: ByCriterion<Test>;
  /** The tests that give the id alone. */
  bare: ByCriterion<Test>;
}

export function citationsOf(specs: readonly Spec[]): Citations {
  return new Citations(specs, siblingSpecNames(specs.map(({ path }) => path)));
}

/** Each test is read once, so the cost is the sum of the criteria and the tests, and not their product. */
export function citedBy<Test extends NamedTest>(citations: Citations, tests: readonly Test[]): Cited<Test> {
  const cited: Cited<Test> = { named: new ByCriterion(), bare: new ByCriterion() };
  for (const test of tests) {
    for (const { spec, id, isBare } of citations.in(test))
      cited[isBare ? "bare" : "named"].add(spec, id, test);
  }
  return cited;
}
