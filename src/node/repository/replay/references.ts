import type { ClassifiedChange, ClassifiedFile } from "./classified-change.ts";
import { withoutLayout } from "./layout.ts";
import type { Project } from "./project.ts";
import { stepsOf } from "./tooling.ts";

export const TSCONFIG = /(?:^|\/)tsconfig[\w.-]*\.json$/;
export const BUILDS_REFERENCES = /\btsc\s+(?:-b|--build)\b/;
const LIST = /"references"\s*:\s*\[(?:\s*\{\s*"path"\s*:\s*"[^"\n]*"\s*\}\s*,?)*\s*\]/;
const PATH = /(?<="path"\s*:\s*")[^"\n]*/g;

/**
 * Whether a tsconfig.json only gained project references. Today's code needs them to build, and `tsc --build` checks
 * each project that is referred to, so the replay keeps today's file.
 */
export function onlyGainsReferences(
  { baseCommands }: Project,
  { path, before, after }: ClassifiedFile,
  { textOf, readBase, baseSettings }: ClassifiedChange,
): boolean {
  if (!TSCONFIG.test(path) || before?.path !== path) return false;
  const [was, is] = [splitAtReferences(textOf(before)), splitAtReferences(textOf(after))];
  if (was.rest !== is.rest || !was.paths.every((old) => is.paths.includes(old))) return false;
  const steps = stepsOf(baseCommands, { settings: baseSettings, read: readBase });
  return steps.some(({ line }) => BUILDS_REFERENCES.test(line));
}

/** The paths of the projects that a tsconfig.json refers to. */
export function projectsIn(text: string): string[] {
  return text.match(PATH) ?? [];
}

function splitAtReferences(text = ""): { paths: string[]; rest: string } {
  const list = LIST.exec(text)?.[0] ?? "";
  return { paths: projectsIn(list), rest: withoutLayout(text.replace(list, "")) };
}
