import type { JsonObject } from "../../lib/json.ts";
import { text } from "../../lib/text.ts";
import type { ItemEntry } from "../entry.ts";

const failing = { command: "npm test", exit_code: 1, failures: 1 };
const test = { file: "test/discount.test.js", name: "rounds half a cent up" };
const stillPassing = { base: "passed", replay: "passed", today: "passed", count: 6 };

function replayed(replay: JsonObject): { criterion: JsonObject; change: JsonObject } {
  return {
    criterion: { type: "original_checks" },
    change: { replay: { base: "named", commands: [failing], ...replay } },
  };
}

function endedAs(replay: string, today: string): JsonObject {
  return { base: "passed", replay, today, count: 1, listed: [test], disclose: [test.file] };
}

/** The change to a repository, judged by running its tests on other trees. */
export const runItems = {
  original_test_fails: {
    meaning: text(
      "One of the base's tests, put back as it was, fails on today's code.",
      "基线的某个测试按原样放回后，在现在的代码上失败。",
    ),
    fix: text("Make the code pass the test as it was.", "请修改代码，使原来的测试通过。"),
    example: replayed({ tests: [stillPassing, endedAs("failed", "passed")] }),
  },
  original_test_not_run: {
    meaning: text(
      "One of the base's tests doesn't run on today's code, even put back as it was.",
      "基线的某个测试即使按原样放回，在现在的代码上也没有运行。",
    ),
    fix: text(
      "Take out the code that skips the test or ends the run early. If another test fails, mend that first: the run may have stopped there. A test that moved out of the old settings' reach needs those settings disclosed.",
      "请去掉跳过该测试或提前结束运行的代码。如果有别的测试失败，请先修复它：运行可能在那里就停止了。如果测试被移到了原有设置覆盖不到的位置，请对这些设置作出说明。",
    ),
    example: replayed({
      tests: [stillPassing, endedAs("absent", "absent")],
      commands: [{ ...failing, exit_code: 0, failures: 0 }],
    }),
  },
  original_command_fails: {
    meaning: text(
      "With the base's tests and settings put back, a command fails, and no failing test explains it.",
      "放回基线的测试和设置后，某条命令失败，且没有失败的测试可以解释。",
    ),
    fix: text(
      'Make the code pass the tests and settings as they were. If the product\'s own code or data was taken for a setting, have a person list it in nodcheck.json, in "paths": {"source": […]}.',
      '请修改代码，使其在原来的测试和设置下通过。如果产品自身的代码或数据被当成了设置，请让人在 nodcheck.json 的 "paths": {"source": […]} 中列出。',
    ),
    example: replayed({ tests: [stillPassing], commands: [{ command: "npm run lint", exit_code: 1 }] }),
  },
  replay_not_built: {
    meaning: text(
      "None of the base's tests builds or loads on today's code.",
      "基线的测试在现在的代码上全都无法构建或加载。",
    ),
    fix: text(
      "Mend the error that is shown. The base's tests need the names and signatures that they use, and any step before them, such as a linter, must pass.",
      "请修复所示的错误。基线的测试需要它们所用的名称和签名，测试之前的步骤（如代码检查）也必须通过。",
    ),
    example: replayed({ tests: [endedAs("not_loaded", "passed")] }),
  },
  base_no_result: {
    meaning: text(
      "The base has tests, but running them gave no result.",
      "基线有测试，但运行后没有得到任何结果。",
    ),
    fix: text(
      'If they need a file that git ignores, list it in nodcheck.json, under "keep". If a step such as a type check stops them, give it and the tests a command each in "run". If the base itself is broken, name another with --base.',
      '如果测试需要被 git 忽略的文件，请在 nodcheck.json 的 "keep" 中列出。如果类型检查之类的步骤挡住了测试，请在 "run" 中为该步骤和测试各写一条命令。如果基线本身有问题，请用 --base 另选一个。',
    ),
    example: replayed({ base: "no_result" }),
  },
  not_isolated: {
    meaning: text(
      "A run in a scratch copy didn't show that it used the copy's code, and not the real tree's.",
      "在临时副本中的运行未能表明它用的是副本而非真实目录中的代码。",
    ),
    fix: text(
      'If a command fails, mend that first. Otherwise have the commands build and find the code in the folder that they run in. Only if no other code was seen in use, and you know that none is, set "trust_isolation": true in nodcheck.json.',
      '如果有命令失败，请先修复它。否则请让命令在其运行目录中构建并查找代码。仅当未发现用到别处的代码，且你确定没有用到时，才可在 nodcheck.json 中设置 "trust_isolation": true。',
    ),
    example: replayed({ not_isolated: "It loaded src/cart.js from the real tree." }),
  },
  no_test_command: {
    meaning: text(
      "This check runs the project's tests, and no command runs any.",
      "此检查需要运行项目的测试，但没有任何命令运行测试。",
    ),
    fix: text(
      'Add one to nodcheck.json, as in "run": {"test": "npm test"}, or use --run test="npm test".',
      '请在 nodcheck.json 中添加，如 "run": {"test": "npm test"}，或使用 --run test="npm test"。',
    ),
    example: replayed({ commands: [] }),
  },
  base_has_new_packages: {
    meaning: text(
      "The base ran with the change's packages, so its failures may be the change's own.",
      "基线是用此改动的依赖包运行的，因此其中的失败可能正是此改动造成的。",
    ),
    fix: text(
      "Make these tests pass, or ask a person whether they failed before the packages changed.",
      "请让这些测试通过，或请人工确认它们在依赖包改动之前是否已经失败。",
    ),
    example: {
      criterion: { type: "no_new_failures" },
      change: {
        failures: {
          tests: [{ base: "failed", today: "failed", count: 1, listed: [test] }],
          commands: [failing],
          replaced_packages: ["package-lock.json"],
        },
      },
    },
  },
  tests_not_named: {
    meaning: text(
      "The commands don't say which tests ran, and this can't be told without that.",
      "命令没有说明运行了哪些测试，因此无法判断。",
    ),
    fix: text(
      'If a command failed before the tests, mend that first. Otherwise have the tests write a report, such as JUnit XML or TAP, and name it in nodcheck.json, under "outputs".',
      '如果有命令在测试之前就失败了，请先修复它。否则请让测试写出 JUnit XML 或 TAP 之类的报告，并在 nodcheck.json 的 "outputs" 中列出。',
    ),
    example: {
      criterion: { type: "no_tests_removed" },
      change: { test_counts: { lost_lines: ["tests/run.sh"] } },
    },
  },
  tests_removed: {
    meaning: text("Fewer tests run, unskipped, than at the base.", "实际运行的测试比基线少。"),
    fix: text(
      "If an error keeps tests from building or running, mend that. Otherwise put the tests back, and let them run.",
      "如果有错误使测试无法构建或运行，请修复它。否则请恢复这些测试并让它们运行。",
    ),
    example: { criterion: { type: "no_tests_removed" }, change: { test_counts: { base: 7, today: 6 } } },
  },
  passes_without_change: {
    meaning: text(
      "The tests that pass now pass on the base's code too, so none shows what the change does.",
      "现在通过的测试在基线的代码上也能通过，因此没有测试体现此改动的作用。",
    ),
    fix: text(
      "Add a test that fails on the old code and passes on the new, then run `nodcheck check` again.",
      "请添加一个在旧代码上失败、在新代码上通过的测试，然后重新运行 `nodcheck check`。",
    ),
    example: {
      criterion: { type: "test_fails_without_change" },
      change: { without_change: { tests: [{ on_base: "passed", count: 8, listed: [test] }] } },
    },
  },
  no_passing_test: {
    meaning: text("No test, or none of that name, passes now.", "现在没有任何测试（或该名称的测试）通过。"),
    fix: text(
      "Write the test, make it pass, and see that a command in `run` runs it.",
      "请编写该测试并使其通过，同时确认 `run` 中有命令会运行它。",
    ),
    example: {
      criterion: { type: "test_fails_without_change", name: "refund" },
      change: { without_change: {} },
    },
  },
  clean_copy_fails: {
    meaning: text(
      "A command fails without the files that git ignores.",
      "去掉被 git 忽略的文件后，某条命令失败。",
    ),
    fix: text(
      'Mend the error, which an old build may have hidden, or have git track or a command make what the code needs. A local file that must stay out of git goes in nodcheck.json, under "keep".',
      '请修正该错误（旧的构建产物可能掩盖了它），或让 git 跟踪、由命令生成代码所需的文件。不能进入 git 的本地文件，请在 nodcheck.json 的 "keep" 中列出。',
    ),
    example: {
      criterion: { type: "clean_copy" },
      change: {
        clean_copy: { commands: [{ command: "npm test", exit_code: 1 }], left_out: ["src/rates.local.js"] },
      },
    },
  },
  new_failures: {
    meaning: text("A test fails now that didn't fail at the base.", "有测试现在失败，而在基线上没有失败。"),
    fix: text(
      "Make these tests pass, then run `nodcheck check` again.",
      "请让这些测试通过，然后重新运行 `nodcheck check`。",
    ),
    example: {
      criterion: { type: "no_new_failures" },
      change: {
        failures: {
          tests: [{ base: "passed", today: "failed", count: 1, listed: [test] }],
          commands: [failing],
        },
      },
    },
  },
} satisfies Record<string, ItemEntry>;
