import type { ItemCode } from "../../../codes/catalogue.ts";
import { type Text, text } from "../../../lib/text.ts";
import type { Fault } from "./tally.ts";

interface FaultWording {
  code: ItemCode;
  /** The report could not be read, so nothing is known about the tests. */
  isUnreadable?: true;
  /** Completes a sentence that starts with the evidence path. */
  cause: Text;
  /** Defaults to the catalogue's fix for `code`. */
  fix?: Text;
}

/** In the order in which they are reported: a cause comes before what follows from it. */
export const FAULTS: Record<Fault, FaultWording> = {
  header_failures: {
    code: "tests_failed",
    cause: text("admits more failures than it lists", "承认的失败数多于它列出的"),
  },
  empty_run: {
    code: "no_tests",
    cause: text("has a run in which no test ran", "中有一次运行没有执行任何测试"),
  },
  crashed: {
    code: "run_crashed",
    cause: text("shows a crash, or an error outside any test", "显示发生了崩溃或测试之外的错误"),
  },
  exit_code: { code: "run_crashed", cause: text("did not exit with 0", "的退出码不是 0") },
  bailed_out: {
    code: "run_incomplete",
    cause: text("bailed out before the end", "在结束前中途退出（Bail out）"),
  },
  unmet_plan: {
    code: "run_incomplete",
    cause: text("did not run the number of tests that it announced", "实际运行的测试数与它声明的不符"),
  },
  unfinished: {
    code: "run_incomplete",
    cause: text("has a run that was interrupted or is cut short", "中有一次运行被中断或被截断"),
  },
  stray_failure: {
    code: "run_crashed",
    cause: text("tells of a failure outside the runs that could be read", "在可读取的运行之外报告了失败"),
  },
  trailing_error: {
    code: "run_crashed",
    cause: text("shows an error before or after its runs", "在各次运行之前或之后出现了错误"),
  },
  malformed: {
    code: "report_malformed",
    isUnreadable: true,
    cause: text("is cut short or malformed", "被截断或格式有误"),
  },
  unknown: {
    code: "unknown_format",
    isUnreadable: true,
    cause: text("is not a test report in a known format", "不是已知格式的测试报告"),
    fix: text(
      'Send the unedited output of a common test runner, a report such as JUnit XML, TRX, TAP or CTRF, or {"passed": 9, "failed": 0}.',
      '请提供常见测试工具未经改动的输出、JUnit XML、TRX、TAP、CTRF 之类的报告，或 {"passed": 9, "failed": 0}。',
    ),
  },
};
