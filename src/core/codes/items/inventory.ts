import { text } from "../../lib/text.ts";
import type { ItemEntry } from "../entry.ts";

/** Evidence that is too ambiguous or incomplete to prove a sentence, such as a hidden exit code. */
export const inventoryItems = {
  unaccounted_evidence: {
    meaning: text(
      "The sentence is about all of a job, and another value in the evidence could be a failure of it. Or only part of a value was sent.",
      "这句话针对某项任务的全部，而证据中的另一个值可能表明该任务失败；或者某个值只提供了一部分。",
    ),
    fix: text(
      "Fix that failure, or send it as a report that can be read. Only if it is another job's, say so in `roles`.",
      "请修复该失败，或把它作为可读取的报告提供。仅当它属于其他任务时，才在 `roles` 中写明。",
    ),
    example: {
      criterion: "all tests pass",
      evidence: { unit: "9 passed in 0.12s", backend: { command: "./gradlew check", exit_code: 1 } },
    },
  },
  exit_code_hidden: {
    meaning: text(
      "The command line can exit with 0 though the job failed or was not done.",
      "即使任务失败或没有执行，这行命令也可能以 0 退出。",
    ),
    fix: text(
      "Run the job's own command, with no pipe and nothing after it, and send that result.",
      "请单独运行该任务的命令，不要接管道或其他命令，并提交它的结果。",
    ),
    example: {
      criterion: "lint passes",
      evidence: { lint: { command: "npm run lint | tail -20", exit_code: 0 } },
    },
  },
  ambiguous_test: {
    meaning: text(
      "No test has that title, and the words are in the names of several.",
      "没有测试使用该标题，而这些词出现在多个测试的名称中。",
    ),
    fix: text("Write the whole title of the test that is meant.", "请写出所指测试的完整标题。"),
    example: {
      criterion: "test 'logs in' passes",
      evidence: { tests: "1..2\nok 1 - logs in as a guest\nok 2 - logs in as an admin\n" },
    },
  },
} satisfies Record<string, ItemEntry>;
