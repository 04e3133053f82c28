// An expected failure counts as skipped, so no count misses it. But it may be the very task.
import { classifiedChange } from "./classified-change.ts";
import { matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, type Project, todayRun } from "./project.ts";

export function isKnownFailure({ unmarked }: Pick<TestOutcome, "unmarked">): boolean {
  return unmarked === "failed";
}

/** The base's expected failures that are gone today, or plainly skipped. */
export async function lostFailures(project: Project): Promise<TestOutcome[]> {
  const known = outcomesOf(await baseRun(project));
  if (!known.some(isKnownFailure)) return [];
  const { moves } = await classifiedChange(project);
  const { outcomes } = matchIn(await todayRun(project), known, moves.today);
  return known.filter((test, index) => {
    const { status, unmarked } = outcomes[index] as TestOutcome;
    return isKnownFailure(test) && (status === "absent" || (status === "skipped" && !unmarked));
  });
}
