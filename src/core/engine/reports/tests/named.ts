import type { Budget } from "../../budget.ts";
import { SCOPE_SEPARATOR, type TestCase } from "./tally.ts";

/** The ways in which runners join a test's name to its suite's. */
const JOINERS = [SCOPE_SEPARATOR, " › ", " ", ".", "::", "#", "/"];
const CASE_COST = 10;

/** The tests whose full name contains `wanted`, with any separator, as in `Cart > adds` or `Cart.adds`. */
export function casesNamed(cases: readonly TestCase[], wanted: string, budget: Budget): TestCase[] {
  const joiners = JOINERS.filter((joiner) => wanted.includes(joiner));
  return cases.filter(({ scope, name }) => {
    budget.spend((1 + joiners.length) * (CASE_COST + (scope.length + name.length) / 4));
    if (name.includes(wanted) || scope.includes(wanted)) return true;
    const path = scope ? `${scope}${SCOPE_SEPARATOR}${name}` : name;
    return joiners.some((joiner) => path.replaceAll(SCOPE_SEPARATOR, joiner).includes(wanted));
  });
}
