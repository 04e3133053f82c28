import { diffLines } from "../../repository/git/diff.ts";
import { memoizePerProject, type Project } from "../../repository/replay/project.ts";
import { isCode, rolesIn } from "../../repository/replay/roles.ts";
import type { TestResult } from "../../repository/runs/run.ts";

/** Coverage counts a blank line, a comment or a lone bracket as run whenever the code around it is. */
const DOES_NOTHING = /^\s*(?:$|\/\/|\/\*|\*|#|[)\]}]+[,;]?\s*$)/;

/** By source file, the numbers of the lines of code that the change added. */
const addedLines = memoizePerProject(
  async ({ repository, files, paths }): Promise<Map<string, Set<number>>> => {
    const roleOf = rolesIn({ paths });
    const source = files.filter(({ path, after }) => after && isCode(path) && roleOf(path) === "source");
    const diffs = source.length > 0 ? [...(await diffLines(repository, source))] : [];
    return new Map(
      diffs.map(([path, { added }]) => [
        path,
        new Set(added.filter(({ text }) => !DOES_NOTHING.test(text)).map(({ number }) => number)),
      ]),
    );
  },
);

/** Whether a test, run alone, executes a line that the change added. Undefined if it can't be traced. */
export async function runsAddedLine(
  project: Project,
  { file, name }: TestResult,
): Promise<boolean | undefined> {
  const added = await addedLines(project);
  if (added.size === 0) return false;
  if (file === undefined) return undefined;
  const commands = project.commands.map(({ line, folder }) => ({ line, folder }));
  const { linesRun } = await project.runs.inCopy(project.tree, commands, {
    label: `"${name}" alone`,
    select: { files: [file], name },
    traceLines: [...added.keys()],
  });
  return (
    linesRun &&
    Object.entries(linesRun).some(([path, lines]) => lines.some((line) => added.get(path)?.has(line)))
  );
}
