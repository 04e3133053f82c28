// Notes on what the replay and the commands leave unchecked.
import type { Fact } from "../../../../core/engine/change/change.ts";
import { isFlaky } from "../../../../core/engine/change/replay-verdict.ts";
import { type Text, text } from "../../../../core/lib/text.ts";
import type { TreeFile } from "../../../repository/git/trees.ts";
import { classifiedChange } from "../../../repository/replay/classified-change.ts";
import { failingDifferently } from "../../../repository/replay/failures.ts";
import { byExitCodes, outcomesOf } from "../../../repository/replay/outcomes.ts";
import { possibleHelpers } from "../../../repository/replay/possible-helpers.ts";
import { memoizePerProject, type Project, todayRun } from "../../../repository/replay/project.ts";
import { putBacks } from "../../../repository/replay/put-back.ts";
import { configures, isCode, packagesAmong } from "../../../repository/replay/roles.ts";
import { listing, nameOf } from "./listing.ts";
import { stillFailing } from "./on-fail.ts";
import { editedInside } from "./runs/edited-inside.ts";
import { unrunNeighbours } from "./runs/unrun-neighbours.ts";
import { untestedPackages } from "./runs/untested-packages.ts";

const RUNNER_HOOK = /^(?:def pytest_|func TestMain\()/gm;
/** What a conftest.py does for every test: a call or a setting at its top level, or a fixture that none asks for. */
const IN_CONFTEST = /^(?:def pytest_|[\w.]+\(|[a-z]\w* \+?= )|\bautouse=True/gm;
const NEW_SETTINGS = text(
  "Changed settings, which hold for new tests and for later changes",
  "改动的设置（它们对新测试和之后的改动生效）",
);
const UNSELECTED = text(
  "The commands pick their tests by what changed, and were not seen to run any for",
  "命令按改动挑选测试，但未见它们为以下文件运行任何测试",
);
const UNTESTED = text(
  "Changed packages, none of whose own tests was seen to run",
  "有改动、但未见其自身测试运行的包",
);
const UNRUN_NEIGHBOURS = text(
  "Old tests beside the changed source that did not run",
  "改动的源码旁没有运行的原有测试",
);
const EDITED_INSIDE = text(
  "Old tests among source or docs that lost or changed lines",
  "源码或文档中删改了行的原有测试",
);
const BY_EXIT_CODES = text(
  "The commands name no tests, so only their exit codes show that the code passes the old versions of",
  "命令没有给出测试名称，因此仅凭退出码判定代码通过了以下文件的原有版本",
);
const FAILING_DIFFERENTLY = text(
  "These failed at the base too, but with another message, so they may hide a new fault",
  "以下测试在基线上也失败，但报错不同，因此可能掩盖了新的问题",
);
const POSSIBLE_HELPERS = text(
  'Taken for the product and not put back, though only tests use them. List each in "paths", under "tests" or "source"',
  '这些文件只有测试在使用，但被视为产品代码而没有还原。请把它们列入 "paths" 的 "tests" 或 "source"',
);

export async function notesOnReplay(project: Project, facts: Fact<"replay">): Promise<Text[]> {
  if (project.baseCommands.length === 0) return [];
  const flaky = facts.tests.filter(isFlaky).flatMap(({ listed }) => listed);
  const failing = [
    ...stillFailing(facts),
    ...outcomesOf(byExitCodes(await todayRun(project)))
      .filter(({ name, status }) => name !== "" && status === "failed")
      .map(nameOf),
  ];
  return [
    ...listing(text("These fail today", "以下内容现在仍然失败"), failing),
    ...listing(text("Flaky, and passed at a second try", "不稳定，第二次才通过"), flaky.map(nameOf)),
    ...listing(EDITED_INSIDE, await editedInside(project)),
    ...listing(BY_EXIT_CODES, facts.base === "unnamed" ? await changedChecks(project) : []),
    ...(project.selectsByChange
      ? listing(UNSELECTED, await unselectedCode(project))
      : await untestedCode(project)),
    ...listing(NEW_SETTINGS, await changedSettings(project)),
    ...listing(POSSIBLE_HELPERS, await possibleHelpers(project)),
  ];
}

async function untestedCode(project: Project): Promise<Text[]> {
  const packages = await untestedPackages(project);
  const files = (await unrunNeighbours(project)).filter(
    (path) => !packages.some((folder) => path.startsWith(`${folder}/`)),
  );
  return [...listing(UNTESTED, packages), ...listing(UNRUN_NEIGHBOURS, files)];
}

async function changedChecks(project: Project): Promise<string[]> {
  return (await putBacks(project)).flatMap(({ file: { role, before } }) =>
    role === "test" && before ? before.path : [],
  );
}

/** The changed code if no test ran, or that outside every package if only packages' tests did. */
async function unselectedCode(project: Project): Promise<string[]> {
  const [{ files, baseSettings }, today] = [await classifiedChange(project), await todayRun(project)];
  const tests = outcomesOf(today);
  const packages = [...packagesAmong(baseSettings)].filter((folder) => folder !== ".");
  const isReached = (path: string): boolean =>
    packages.some((folder) => path.startsWith(`${folder}/`))
      ? tests.length > 0
      : tests.some((test) => test.package === "");
  return files.flatMap(({ path, role, after }) =>
    after && role !== "setting" && isCode(path) && !isReached(path) ? path : [],
  );
}

export async function notesOnFailures(project: Project): Promise<Text[]> {
  return listing(
    FAILING_DIFFERENTLY,
    (await failingDifferently(project)).filter(({ name }) => name !== "").map(nameOf),
  );
}

/** An old failure to load is no finding, but it hides every test behind it. */
export const unloadedNotes = memoizePerProject(async (project): Promise<Text[]> => {
  const errors = outcomesOf(await todayRun(project)).filter(({ status }) => status === "not_loaded");
  const places = new Set(errors.map(({ file, package: folder }) => file ?? (folder || ".")));
  return listing(
    text(
      "These don't load or build, so their tests check nothing",
      "以下内容无法加载或构建，因此相关测试没有检查任何内容",
    ),
    [...places],
  );
});

/** A test file counts if it gains a hook of pytest or Go's `TestMain`, which can drop a test or alter its result. */
async function changedSettings(project: Project): Promise<string[]> {
  const { textOf } = await classifiedChange(project);
  const hooksIn = (file: TreeFile | undefined): number =>
    textOf(file)?.match(file?.path.endsWith("conftest.py") ? IN_CONFTEST : RUNNER_HOOK)?.length ?? 0;
  return (await putBacks(project)).flatMap(({ file: { role, path, before, after } }) =>
    configures(path, role) || hooksIn(after) > hooksIn(before) ? path : [],
  );
}
