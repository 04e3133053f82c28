import { readFileSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { git, splitNul } from "../../repository/git/git.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { isCode, type Paths, rolesIn } from "../../repository/replay/roles.ts";
import { filesUnder, MEBIBYTE } from "../../system/files.ts";
import { type DeclaredTest, testsDeclaredIn } from "./test-sources.ts";

/** A Gherkin step definition, as written for Cucumber, behave, pytest-bdd and similar runners. */
const STEP_DEFINITION =
  /^[ \t]*(?:[@[]|#\[|\w+\.)?(?:given|when|then|step)\s?\(?\s?(?:[\w.]+\(|[@rfu])?["'`/]/im;

export interface ProjectTest extends DeclaredTest {
  /** Relative to the project's root. */
  file: string;
}

/** The tests and suites that a repository or a plain folder declares, found without running anything. */
export async function testsIn(project: Repository | string, paths?: Paths): Promise<ProjectTest[]> {
  const roleOf = rolesIn({ paths });
  // Rust keeps tests in the source files.
  const holdsTests = (file: string): boolean =>
    file.endsWith(".rs") || (roleOf(file) === "test" && (isCode(file) || file.endsWith(".feature")));
  return (await filesIn(project))
    .filter(holdsTests)
    .flatMap((file) => testsDeclaredIn(textOf(project, file)).map((test) => ({ ...test, file })));
}

/** Whether any code defines a Gherkin step, so that some runner makes tests of scenarios. */
export async function definesSteps(project: Repository | string): Promise<boolean> {
  return (await filesIn(project)).some((file) => isCode(file) && STEP_DEFINITION.test(textOf(project, file)));
}

async function filesIn(project: Repository | string): Promise<string[]> {
  if (typeof project === "string")
    return filesUnder(project).map((path) => relative(project, path).replaceAll(sep, "/"));
  const listed = await git(project, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  return [...new Set(splitNul(listed))];
}

/** Empty for a file that is gone, or too large to be written by hand. */
function textOf(project: Repository | string, file: string): string {
  const path = join(typeof project === "string" ? project : project.root, file);
  const entry = statSync(path, { throwIfNoEntry: false });
  return entry?.isFile() && entry.size <= 4 * MEBIBYTE ? readFileSync(path, "utf8") : "";
}
