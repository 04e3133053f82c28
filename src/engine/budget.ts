/** A unit is about ten nanoseconds of computing, so a call has about three seconds. */
const UNITS_PER_CALL = 300_000_000;

/** Stops the check that threw it, which is then `could_not_run`. Others go on. */
export class TooCostly extends Error {}

/** Bounds a call's work by counting it, because a Worker's clock stands still while it computes. */
export class Budget {
  #left = UNITS_PER_CALL;

  /** Call before the work. What is refused is not deducted, so cheaper checks can still run. */
  spend(units: number): void {
    if (units > this.#left) throw new TooCostly();
    this.#left -= units;
  }
}
