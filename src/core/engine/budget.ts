/** A unit is about ten nanoseconds of computing, so a call has about five seconds. */
const UNITS_PER_CALL = 500_000_000;
/**
 * The share of the remaining budget that one check may use, so that a runaway check can't starve later ones.
 */
const SHARE_PER_CHECK = 0.6;
/** The minimum that every check may spend: enough to follow a path and compare a value. */
const LEAST_PER_CHECK = 100_000;

/** Thrown when a check exceeds its budget. That check becomes `could_not_run`, and the others still run. */
export class TooCostly extends Error {}

/**
 * Limits a call's CPU use by counting work, since a Worker's clock doesn't advance while it computes. Only
 * repeatable or slow work is counted: the size limits already bound a single pass over the evidence.
 */
export class Budget {
  /** How many JSON values have been parsed out of strings, in both the evidence and fetched documents. */
  embeddedValues = 0;
  #left = UNITS_PER_CALL;
  #keptForLater = 0;

  startCheck(): void {
    this.#keptForLater = this.#left - Math.max(this.#left * SHARE_PER_CHECK, LEAST_PER_CHECK);
  }

  /** Call before doing the work. Throws `TooCostly`, and deducts nothing, if the check can't afford it. */
  spend(units: number): void {
    if (units > this.#left - this.#keptForLater) throw new TooCostly();
    this.#left -= units;
  }
}
