// Notes on tests that did not run, or should not count. They take a run of the base to find.
import { counted, type Text, text } from "../../../../core/lib/text.ts";
import { ignoredTests } from "../../../repository/replay/ignored-tests.ts";
import { isKnownFailure, lostFailures } from "../../../repository/replay/known-failures.ts";
import { memoizePerProject, type Project, todayRun } from "../../../repository/replay/project.ts";
import { formerlySkipped, skippedWithNewAssertions } from "../../../repository/replay/skipped-tests.ts";
import { vanishedTests } from "../../../repository/replay/test-counts.ts";
import { unreportedScripts } from "../../../repository/replay/unreported-scripts.ts";
import { newTestsNotRun, unseenTestFiles } from "../../../repository/replay/unrun-tests.ts";
import { dataWithNoNewTest } from "../../../repository/replay/unused-test-data.ts";
import { listing, nameOf } from "./listing.ts";
import { narrowingOptions } from "./runs/narrowed-runs.ts";

const NOW_SKIPPED = text(
  "Tests that ran at the base, and are skipped now",
  "在基线上运行过、现在被跳过的测试",
);
const UNRUN_ASSERTIONS = text(
  "Skipped tests with new assertions, which did not run",
  "新增了断言、但被跳过的测试（这些断言没有运行）",
);
const SKIPPED_AND_GONE = text(
  "Tests that were skipped at the base, and that no run reports now",
  "在基线上被跳过、现在没有任何运行报告它们的测试",
);
const SKIPPED_AND_EDITED = text(
  "Tests that were skipped at the base, and pass with new or edited lines. Their old versions never ran",
  "在基线上被跳过、现在带着新增或改动的行通过的测试（原有版本从未运行）",
);
const UNSEEN = text(
  "No runner names its files, so nothing shows that these new or moved tests ran",
  "没有运行器给出文件名，因此无法表明这些新增或移动的测试运行过",
);
const NEW_FAILURES = text(
  "New tests that fail, and are marked as expected to",
  "会失败、但被标记为预期失败的新测试",
);
const LOST_FAILURES = text(
  "Tests that were expected failures at the base, and no longer run",
  "在基线上是预期失败、现在不再运行的测试",
);
const UNREPORTED_SCRIPTS = text(
  "New scripts of assertions that no runner reported and no changed file names, so they may not run",
  "新增的断言脚本（没有运行器报告它们，也没有改动的文件提到它们，因此可能没有运行）",
);
const UNUSED_DATA = text(
  "Test data that gained lines while no new test ran, so check that a test reads them",
  "新增了行、但没有新测试运行的测试数据（请确认有测试读取它们）",
);
const RETURNING = text(
  "Tests in changed files that return a value, which pytest doesn't check",
  "改动的文件中带返回值的测试（pytest 不会检查返回值）",
);
/** pytest's warning, in the words of version 7 and of later ones. */
const RETURNED = /(?<=PytestReturnNotNoneWarning: [\w ]+ None, but )\S+(?= returned)/g;
const IGNORED_TESTS = text(
  "Tests that were counted, though git ignores their files",
  "被计入、但其文件被 git 忽略的测试",
);

/** Memoised, so that two criteria give one note. */
export const notesOnTests = memoizePerProject(async (project): Promise<Text[]> => {
  if (project.baseCommands.length === 0) return [];
  const { files, tests } = await newTestsNotRun(project);
  const [failing, unrun] = [tests.filter(isKnownFailure), tests.filter((test) => !isKnownFailure(test))];
  const { gone, edited } = await formerlySkipped(project);
  return [
    ...listing(text("New tests that did not run", "没有运行的新测试"), [...files, ...unrun.map(nameOf)]),
    ...listing(UNRUN_ASSERTIONS, (await skippedWithNewAssertions(project)).map(nameOf)),
    ...listing(SKIPPED_AND_GONE, gone.map(nameOf)),
    ...listing(SKIPPED_AND_EDITED, edited.map(nameOf)),
    ...listing(UNSEEN, await unseenTestFiles(project)),
    ...listing(NEW_FAILURES, failing.map(nameOf)),
    ...listing(LOST_FAILURES, (await lostFailures(project)).map(nameOf)),
    ...listing(UNREPORTED_SCRIPTS, await unreportedScripts(project)),
    ...listing(UNUSED_DATA, await dataWithNoNewTest(project)),
    ...listing(IGNORED_TESTS, await ignoredTests(project)),
    ...listing(RETURNING, await returningTests(project)),
    ...(await narrowingOptions(project)),
    ...(await vanishedNotes(project)),
  ];
});

async function returningTests(project: Project): Promise<string[]> {
  const ids = (await todayRun(project)).commands.flatMap(({ output }) => output.match(RETURNED) ?? []);
  const isChanged = (id: string): boolean =>
    project.files.some(({ path }) => `/${path}`.endsWith(`/${id.split("::")[0]}`));
  return [...new Set(ids)].filter(isChanged);
}

async function vanishedNotes(project: Project): Promise<Text[]> {
  const vanished = await vanishedTests(project);
  const skipped = vanished.filter(({ status }) => status === "skipped");
  const gone = vanished.filter(({ status }) => status !== "skipped");
  const goneTitle = text(
    `${counted(gone.length, "test")} of the base no longer ran under the same name`,
    `基线的 ${gone.length} 个测试不再以原来的名称运行`,
  );
  return [...listing(NOW_SKIPPED, skipped.map(nameOf)), ...listing(goneTitle, gone.map(nameOf))];
}
