import { EDITED_FAILING, NEW_FAILING, NEW_NOT_RUN, OLD_SKIPPED } from "../../codes/unrun-claims.ts";
import { counted, joinTexts, type Text, text } from "../../lib/text.ts";
import type { Fact } from "./change.ts";
import { isFlaky } from "./replay-verdict.ts";
import { isFailing, type TestStatus, total } from "./test-groups.ts";

type Replay = Fact<"replay">;

export const PUT_BACK = text("with the base's tests and settings put back", "放回基线的测试和设置后");

/** Why so many commands may fail in the replay. */
const EXCUSES: Record<NonNullable<Replay["commands"][number]["excused"]>, (count: number) => Text> = {
  still_failing: (count) =>
    text(
      `${counted(count, "command")} failed, and can't be compared with the base`,
      `${count} 条命令失败，无法与基线比较`,
    ),
  new_command: (count) =>
    text(
      `the base has nothing for ${counted(count, "command")} to run`,
      `${count} 条命令在基线上没有可运行的内容`,
    ),
  new_code_uncovered: () =>
    text(
      "the old tests alone miss a floor on coverage that today's tests meet",
      "仅靠原有测试达不到覆盖率下限，现在的测试则能达到",
    ),
  lints_old_tests: () =>
    text("a linter fails the old tests, and passes today's", "代码检查工具不接受原有测试，但接受现在的测试"),
};

/** Words a passing replay (the base's tests run on today's code), claiming only what the run showed. */
export function replayClaim(replay: Replay): Text {
  const excuses = replay.commands.flatMap(({ excused }) => excused ?? []);
  // A record holds no notes, and its reader would take a new test in the diff for one that passed.
  const unrun = text(
    `${replay.new_not_run} ${NEW_NOT_RUN.en} did not run`,
    `${NEW_NOT_RUN.zh}中有 ${replay.new_not_run} 个没有运行`,
  );
  const failing = text(
    `${replay.new_failing} ${NEW_FAILING.en}`,
    `此改动的 ${replay.new_failing} ${NEW_FAILING.zh}`,
  );
  const caveats = [
    ...(replay.new_failing ? [failing] : []),
    ...(replay.new_not_run ? [unrun] : []),
    ...[...new Set(excuses)].map((excuse) => EXCUSES[excuse](excuses.filter((it) => it === excuse).length)),
  ];
  return joinTexts([whatWasShown(replay), ...caveats], text("; ", "；"));
}

function whatWasShown({ base, tests }: Replay): Text {
  if (base === "no_tests") return text("the base has no tests to keep", "基线没有需要保持的测试");
  if (base === "unnamed") {
    return text(
      `the commands exit with 0 ${PUT_BACK.en} (no tests are named, so exit codes decided)`,
      `${PUT_BACK.zh}，命令的退出码为 0（没有测试名称，仅凭退出码判定）`,
    );
  }
  const passed = total(tests.filter(({ replay, retry }) => replay === "passed" || retry === "passed"));
  const flaky = total(tests.filter(isFlaky));
  const red = total(
    tests.filter((group) => group.replay !== "passed" && !isFlaky(group) && isFailing(group.today)),
  );
  const passedButNow = (status: TestStatus): number =>
    total(tests.filter(({ replay, today }) => replay === "passed" && today === status));
  const [gone, skipped, failing] = [passedButNow("absent"), passedButNow("skipped"), passedButNow("failed")];
  const parts = [
    text(
      `${passed} of the base's tests pass, as they were, on today's code`,
      `基线的 ${passed} 个测试按原样在现在的代码上通过`,
    ),
    flaky > 0 && text(`${flaky} of them flaky, at a second try`, `其中 ${flaky} 个不稳定，第二次才通过`),
    gone > 0 &&
      text(
        `${gone} of them no longer run under that name in that file`,
        `其中 ${gone} 个不再以原名称在原文件中运行`,
      ),
    skipped > 0 && text(`${skipped} ${OLD_SKIPPED.en}`, `其中 ${skipped} ${OLD_SKIPPED.zh}`),
    failing > 0 && text(`${failing} ${EDITED_FAILING.en}`, `其中 ${failing} ${EDITED_FAILING.zh}`),
    red > 0 &&
      text(`${red} that didn't pass at the base still fail`, `${red} 个在基线上未通过的测试仍然失败`),
  ];
  return joinTexts(
    parts.filter((part) => part !== false),
    text("; ", "；"),
  );
}
