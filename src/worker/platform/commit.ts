import { Refusal } from "../../core/codes/refusal.ts";
import { logFault } from "../../core/lib/log.ts";
import type { Context } from "./context.ts";
import { brokenConstraint, readRow, runBatch } from "./database.ts";
import { type Sql, sql } from "./sql.ts";

/** Rolls the transaction back if `refuseIf` holds. It is tested inside the transaction, so it can't race. */
interface Rule {
  refuseIf: Sql;
  refusal(): Error;
}

/** A statement that one of the schema's named CHECK constraints may stop. */
interface Constrained {
  statement: Sql;
  constraint: string;
  refusal(): Error;
}

export type Step = Sql | Rule | Constrained;

/** How statements reach D1: `runBatch` or `runGrouped`. */
export type Send = typeof runBatch;

export interface Committed<Row> {
  /** The first row of the last step, or of `landed` if D1's response was lost. Give both the same columns. */
  row: Row | undefined;
  /** Empty if D1's response was lost. */
  rowsOf(step: Step): unknown[];
}

/**
 * Runs the steps as one transaction. D1 can commit and still report an error, so `landed` is a query
 * that finds a row only if this very batch committed: look for an id that was made beforehand.
 */
export async function commit<Row>(
  context: Context,
  steps: readonly Step[],
  landed: Sql,
  send: Send = runBatch,
): Promise<Committed<Row>> {
  const results = await attempt(context, steps, send);
  if (results) {
    return {
      row: results.at(-1)?.[0] as Row | undefined,
      rowsOf: (step) => results[steps.indexOf(step)] ?? [],
    };
  }
  const row = await readRow<Row>(context, landed).catch(() => Promise.reject(new Refusal("outcome_unknown")));
  if (!row) throw new Refusal("write_failed");
  return { row, rowsOf: () => [] };
}

/** Commits steps that are safe to repeat, without finding out whether a failed batch committed. */
export async function commitRepeatable(context: Context, steps: readonly Step[]): Promise<void> {
  if (!(await attempt(context, steps, runBatch))) throw new Refusal("write_failed");
}

class Rehearsed extends Error {}

/** A dry run: throws what committing the steps would throw, but a final rule always rolls them back. */
export async function dryRun(context: Context, steps: readonly Step[]): Promise<void> {
  const rollBack: Rule = { refuseIf: sql`'rehearsal' IS NOT NULL`, refusal: () => new Rehearsed() };
  try {
    await commitRepeatable(context, [...steps, rollBack]);
  } catch (error) {
    if (!(error instanceof Rehearsed)) throw error;
  }
}

/** Each step's rows; or undefined where storage failed, and the batch may or may not have committed. */
async function attempt(
  context: Context,
  steps: readonly Step[],
  send: Send,
): Promise<unknown[][] | undefined> {
  let rules = 0;
  const batch = steps.map((step) => ("refuseIf" in step ? enforce(step, rules++) : step));
  const statements = batch.map((step) => ("statement" in step ? step.statement : step));
  try {
    return await send(context, statements);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const name = brokenConstraint(error);
    const broken = batch.find(
      (step): step is Constrained => "constraint" in step && step.constraint === name,
    );
    if (broken) throw broken.refusal();
    logFault("write_failed", error);
    return undefined;
  }
}

/** Only an error rolls a D1 batch back, so a rule is an INSERT that violates the CHECK named `rule_<n>`. */
function enforce({ refuseIf, refusal }: Rule, n: number): Constrained {
  return {
    statement: sql`INSERT INTO broken_rules (n) SELECT ${n} WHERE ${refuseIf}`,
    constraint: `rule_${n}`,
    refusal,
  };
}
