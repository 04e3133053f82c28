import { classifiedChange } from "../../repository/replay/classified-change.ts";
import { outcomesOf } from "../../repository/replay/outcomes.ts";
import { type Project, todayRun } from "../../repository/replay/project.ts";
import { newTestsNotRun } from "../../repository/replay/unrun-tests.ts";
import type { ProjectTest } from "./project-tests.ts";
import { type DeclaredTest, testsDeclaredIn } from "./test-sources.ts";

/** The change's new tests that no command ran, as their files declare them. One of them may cite a criterion. */
export async function declaredButNotRun(project: Project): Promise<ProjectTest[]> {
  const [unrun, { files, textOf }] = [await newTestsNotRun(project), await classifiedChange(project)];
  const reported = new Set(outcomesOf(await todayRun(project)).map(({ file }) => file));
  return files.flatMap(({ path: file, after }) => {
    const titles = new Set(unrun.tests.flatMap((test) => (test.file === file ? test.name : [])));
    const isWhole = unrun.files.includes(file) && !reported.has(file);
    const text = isWhole || titles.size > 0 ? (textOf(after) ?? "") : "";
    const found = testsDeclaredIn(text).filter(
      (test) => !test.isSuite && (isWhole || titles.has(test.title)),
    );
    const missed = [...titles].filter(
      (title) => text.includes(title) && !found.some((test) => test.title === title),
    );
    return [...found, ...missed.map((title) => byTitleAlone(title, text))].map((test) => ({ ...test, file }));
  });
}

/** For a test that doesn't start its line, as after `if (…)`. */
function byTitleAlone(title: string, text: string): DeclaredTest {
  const line = text.slice(0, text.indexOf(title)).split("\n").length;
  return { title, name: title, line, source: title, isSuite: false };
}
