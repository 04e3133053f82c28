// Runners whose logs the engine doesn't judge, but whose totals show well enough whether tests were removed.
import { stripVTControlCharacters } from "node:util";

const UVU = /^ {2}Total: +(\d+)\n {2}Passed: +\d+$/gm;
const JASMINE = /^(\d+) specs?, \d+ failures?(?:, (\d+) pending specs?)?$/gm;
const AVA_SUMMARY = /^ {2}\d+ tests? (?:passed|failed)$/m;
/** After a failure AVA's summary leaves out the passes, so its lines are counted. */
const AVA_TEST = /^ {2}(?:✔ (?!\[expected fail\])|✘ \[fail\]: )/gm;

/** How many tests passed or failed. Undefined if the output holds no such totals. */
export function printedCount(output: string): number | undefined {
  const log = stripVTControlCharacters(output);
  const totals = [UVU, JASMINE].flatMap((summary) =>
    Array.from(log.matchAll(summary), ([, total, skipped = 0]) => Number(total) - Number(skipped)),
  );
  if (AVA_SUMMARY.test(log)) totals.push(log.match(AVA_TEST)?.length ?? 0);
  return totals.length > 0 ? totals.reduce((sum, total) => sum + total) : undefined;
}
