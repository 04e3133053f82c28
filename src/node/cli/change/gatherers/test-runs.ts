import type { Fact } from "../../../../core/engine/change/change.ts";
import { isFlaky } from "../../../../core/engine/change/replay-verdict.ts";
import type { ListedTest } from "../../../../core/engine/change/test-groups.ts";
import { counted, cut, type Text, text } from "../../../../core/lib/text.ts";
import { cleanCopyFacts } from "../../../repository/replay/clean-copy.ts";
import { failureFacts } from "../../../repository/replay/failures.ts";
import { keepForNextBase } from "../../../repository/replay/next-base.ts";
import { replayFacts } from "../../../repository/replay/original-checks.ts";
import { possibleHelpers } from "../../../repository/replay/possible-helpers.ts";
import { memoizePerProject, type Project } from "../../../repository/replay/project.ts";
import { countFacts, vanishedTests } from "../../../repository/replay/test-counts.ts";
import { withoutChangeFacts } from "../../../repository/replay/without-change.ts";
import type { Gatherer, Gathering } from "../gatherer.ts";
import { pathsFromTop } from "../paths.ts";

const MOST_NOTED = 5;
const LONGEST_NAME = 100;

export const replay: Gatherer<"replay"> = {
  usesRuns: true,
  async gather(gathering): Promise<Fact<"replay">> {
    const facts = await replayFacts(projectOf(gathering));
    if (gathering.isNextBase) await keepForNextBase(projectOf(gathering), facts);
    const flaky = facts.tests.filter(isFlaky).flatMap(({ listed }) => listed);
    if (flaky.length > 0) {
      const names = namesOf(flaky);
      gathering.note(text(`Flaky, and passed at a second try: ${names}`, `不稳定，第二次才通过：${names}`));
    }
    await notePossibleHelpers(gathering);
    await noteVanished(gathering);
    return facts;
  },
};

export const testCounts: Gatherer<"test_counts"> = {
  usesRuns: true,
  async gather(gathering): Promise<Fact<"test_counts">> {
    const facts = await countFacts(projectOf(gathering));
    await noteVanished(gathering);
    return facts;
  },
};

export const withoutChange: Gatherer<"without_change"> = {
  usesRuns: true,
  gather(gathering): Promise<Fact<"without_change">> {
    const names = gathering.checks.flatMap((check) => ("name" in check && check.name ? check.name : []));
    return withoutChangeFacts(projectOf(gathering), names);
  },
};

export const cleanCopy: Gatherer<"clean_copy"> = {
  usesRuns: true,
  gather: (gathering) => cleanCopyFacts(projectOf(gathering)),
};

export const failures: Gatherer<"failures"> = {
  usesRuns: true,
  gather: (gathering) => failureFacts(projectOf(gathering)),
};

function projectOf(gathering: Gathering): Project {
  return { ...gathering, paths: pathsFromTop(gathering) };
}

const vanishedNote = memoizePerProject(async (project): Promise<Text | undefined> => {
  const tests = project.baseCommands.length === 0 ? [] : await vanishedTests(project);
  if (tests.length === 0) return undefined;
  return text(
    `${counted(tests.length, "test")} of the base no longer ran under the same name: ${namesOf(tests)}`,
    `基线的 ${tests.length} 个测试不再以原来的名称运行：${namesOf(tests)}`,
  );
});

async function noteVanished(gathering: Gathering): Promise<void> {
  const note = await vanishedNote(projectOf(gathering));
  if (note) gathering.note(note);
}

async function notePossibleHelpers(gathering: Gathering): Promise<void> {
  const project = projectOf(gathering);
  const list = project.baseCommands.length === 0 ? "" : (await possibleHelpers(project)).join(", ");
  if (!list) return;
  gathering.note(
    text(
      `Taken for the product and not put back, though only tests use them: ${list}. List each under "tests" or "source" in "paths".`,
      `这些文件只有测试在使用，但被视为产品代码而没有还原：${list}。请把它们列入 "paths" 的 "tests" 或 "source"。`,
    ),
  );
}

function namesOf(tests: readonly ListedTest[]): string {
  const names = tests
    .slice(0, MOST_NOTED)
    .map(({ file, name = "" }) => `"${cut(name, LONGEST_NAME)}"${file ? ` (${file})` : ""}`);
  return names.join(", ") + (tests.length > MOST_NOTED ? ", …" : "");
}
