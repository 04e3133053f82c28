import { posix } from "node:path";
import { escapePattern } from "../probes/names.ts";
import { classifiedChange } from "./classified-change.ts";
import { hasNames, outcomesOf } from "./outcomes.ts";
import { type Project, todayRun } from "./project.ts";
import { newTestsNotRun } from "./unrun-tests.ts";

/** At the top of a file, or in a bare block there. */
const ASSERTS_AT_TOP = /^(?:\{\n(?:[ \t].*\n|\n){0,50}?[ \t]+)?(?:await )?(?:assert|expect)\b[ .(]/m;

/** New tests that are plain scripts. One may have run all the same, for a loader that takes its whole folder. */
export async function unreportedScripts(project: Project): Promise<string[]> {
  const [{ files, textOf }, today] = [await classifiedChange(project), await todayRun(project)];
  const known = new Set([
    ...outcomesOf(today).map(({ file }) => file),
    ...(await newTestsNotRun(project)).files,
  ]);
  const isNamed = (path: string): boolean => {
    const name = new RegExp(
      String.raw`(?:/|^\s*(?:import|from) [\w.]*)${escapePattern(posix.parse(path).name)}\b`,
      "m",
    );
    return files.some((other) => other.path !== path && name.test(textOf(other.after) ?? ""));
  };
  return files
    .filter(({ path, role, before }) => !before && role === "test" && !known.has(path))
    .filter(({ after }) => hasNames(today) && ASSERTS_AT_TOP.test(textOf(after) ?? ""))
    .flatMap(({ path }) => (isNamed(path) ? [] : path));
}
