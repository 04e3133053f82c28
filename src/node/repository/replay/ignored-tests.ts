import { posix } from "node:path";
import { ignoredAmong } from "../git/work-tree.ts";
import { outcomesOf } from "./outcomes.ts";
import { baseRun, type Project, type Run, todayRun } from "./project.ts";

/** The files that only today's run found tests in, and that no commit would hold. */
export async function ignoredTests(project: Project): Promise<string[]> {
  const old = filesOf(await baseRun(project));
  // A namesake of a changed file is that file, or its build.
  const changed = new Set(project.files.flatMap(({ path, after }) => (after ? posix.parse(path).name : [])));
  const unknown = [...filesOf(await todayRun(project))].filter(
    (path) => !old.has(path) && !changed.has(posix.parse(path).name),
  );
  return ignoredAmong(project.repository, unknown);
}

function filesOf(run: Run): Set<string> {
  return new Set(outcomesOf(run).flatMap(({ file }) => file ?? []));
}
