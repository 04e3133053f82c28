import type { JsonObject } from "../../lib/json.ts";
import { text } from "../../lib/text.ts";
import type { ItemEntry } from "../entry.ts";

const testsPass = { type: "tests_pass", path: "tests" };
const coverageMin = { type: "coverage_min", path: "coverage", min: 80 };
const findingsMax = { type: "findings_max", path: "lint" };
const sarif = (run: JsonObject): JsonObject => ({ version: "2.1.0", runs: [run] });

/** Test, coverage and lint reports. */
export const reportItems = {
  unknown_format: {
    meaning: text("The value is not a report in any known format.", "该值不是任何已知格式的报告。"),
    fix: text(
      "Send the tool's own output or report file, whole and unedited, in place of a description of it.",
      "请提供工具自身完整、未经改动的输出或报告文件，而不是对它的描述。",
    ),
    example: { criterion: testsPass, evidence: { tests: "I ran them and they all passed" } },
  },
  report_malformed: {
    meaning: text("The report is cut short or malformed.", "报告被截断或格式有误。"),
    fix: text(
      "Let the tool finish writing the report, then send the whole file, unedited.",
      "请等工具写完报告，再提交完整且未经改动的文件。",
    ),
    example: { criterion: testsPass, evidence: { tests: '<testsuite name="api"><testcase name="logs in"' } },
  },
  tests_failed: {
    meaning: text("At least one test failed or errored.", "至少有一个测试失败或出错。"),
    fix: text(
      "Fix the failing tests, run them all again, and check again.",
      "请修复失败的测试，全部再运行一遍后重新检查。",
    ),
    example: { criterion: testsPass, evidence: { tests: { passed: 6, failed: 3 } } },
  },
  run_crashed: {
    meaning: text(
      "The run failed outside any test: it crashed, did not build, or exited with an error.",
      "运行在测试之外出错：崩溃、构建失败或以错误码退出。",
    ),
    fix: text(
      "Fix the error, run the tests again, and check again.",
      "请修复该错误，再次运行测试后重新检查。",
    ),
    example: { criterion: testsPass, evidence: { tests: { exit_code: 139, output: "9 passed in 0.12s" } } },
  },
  run_incomplete: {
    meaning: text(
      "A run has no summary, bailed out, or did not run the tests that it planned.",
      "某次运行没有汇总、中途退出，或没有跑完计划中的测试。",
    ),
    fix: text(
      "Let the tests run to the end, and send all of the output, both stdout and stderr.",
      "请让测试运行到结束，并提交全部输出（stdout 和 stderr）。",
    ),
    example: { criterion: testsPass, evidence: { tests: "1..3\nok 1 - logs in\nok 2 - logs out\n" } },
  },
  no_tests: {
    meaning: text(
      "No test ran, or none with the name asked for.",
      "没有运行任何测试，或没有指定名称的测试。",
    ),
    fix: text(
      "Check the runner's paths and filters, run it again, and check again.",
      "请检查测试命令的路径和过滤条件，再次运行后重新检查。",
    ),
    example: { criterion: testsPass, evidence: { tests: "no tests ran in 0.01s" } },
  },
  too_few_tests: {
    meaning: text("Fewer tests passed than were asked for.", "通过的测试少于要求的数量。"),
    fix: text(
      "Add the missing tests or run the whole suite, and check again.",
      "请补充测试或运行完整的测试集，再重新检查。",
    ),
    example: { criterion: { ...testsPass, min: 10 }, evidence: { tests: { passed: 9, failed: 0 } } },
  },
  tests_skipped: {
    meaning: text("More tests were skipped than are allowed.", "跳过的测试多于允许的数量。"),
    fix: text("Make the skipped tests run, and check again.", "请让被跳过的测试运行起来，再重新检查。"),
    example: {
      criterion: { ...testsPass, max_skipped: 0 },
      evidence: { tests: { passed: 8, failed: 0, skipped: 1 } },
    },
  },
  tests_not_listed: {
    meaning: text(
      "The check needs each test listed by name, and the report gives only totals.",
      "此检查需要逐个列出测试名称，而报告只给出了总数。",
    ),
    fix: text(
      "Send JUnit XML, or verbose output: pytest -v, jest --verbose, vitest --reporter=verbose, go test -v.",
      "请提供 JUnit XML 或详细输出：pytest -v、jest --verbose、vitest --reporter=verbose、go test -v。",
    ),
    example: { criterion: { ...testsPass, name: "logs in" }, evidence: { tests: "9 passed in 0.12s" } },
  },
  coverage_too_low: {
    meaning: text("Coverage is below the minimum.", "覆盖率低于下限。"),
    fix: text("Add tests for the uncovered lines, and check again.", "请为未覆盖的行补充测试，再重新检查。"),
    example: { criterion: coverageMin, evidence: { coverage: "79.9%" } },
  },
  coverage_invalid: {
    meaning: text(
      "The report measures no lines or no branches, or its figure is outside 0 to 100.",
      "报告没有统计任何行或分支，或其数值不在 0 到 100 之间。",
    ),
    fix: text(
      "Check which files the coverage tool includes, measure again, and send its report.",
      "请检查覆盖率工具包含了哪些文件，重新测量后提交它的报告。",
    ),
    example: { criterion: coverageMin, evidence: { coverage: 875 } },
  },
  changed_lines_uncovered: {
    meaning: text("Too few of the changed lines are covered.", "被覆盖的改动行太少。"),
    fix: text("Add tests that run these lines.", "请补充能执行这些行的测试。"),
    example: {
      criterion: { type: "changed_coverage_min", min: 80 },
      change: { changed_coverage: [{ file: "src/cart.js", covered: 1, uncovered: [7, 8] }] },
    },
  },
  coverage_decreased: {
    meaning: text("Line coverage is lower than at the base.", "行覆盖率低于基线。"),
    fix: text(
      "Add tests for the new code, and keep the tests and the measured files that the base had.",
      "请为新代码补充测试，并保留基线原有的测试和被统计的文件。",
    ),
    example: {
      criterion: { type: "coverage_kept" },
      change: { coverage_totals: { base: { covered: 9, total: 10 }, now: { covered: 9, total: 12 } } },
    },
  },
  coverage_not_measured: {
    meaning: text("No coverage report shows what the check needs.", "没有覆盖率报告能提供此检查所需的信息。"),
    fix: text(
      'Have a command write a coverage report such as lcov, and name it in nodcheck.json: "outputs": {"coverage": "coverage/lcov.info"}.',
      '请让某条命令生成 lcov 之类的覆盖率报告，并在 nodcheck.json 中指明："outputs": {"coverage": "coverage/lcov.info"}。',
    ),
    example: {
      criterion: { type: "coverage_kept" },
      change: { coverage_totals: { unmeasured: "no_report" } },
    },
  },
  too_many_findings: {
    meaning: text(
      "The lint report has more findings than are allowed.",
      "静态检查报告中的问题多于允许的数量。",
    ),
    fix: text(
      "Fix what the tool found, run it again, and check again.",
      "请修复工具发现的问题，再次运行后重新检查。",
    ),
    example: { criterion: findingsMax, evidence: { lint: sarif({ results: [{ level: "error" }] }) } },
  },
  analysis_incomplete: {
    meaning: text(
      "The lint report says that its tool failed or did not run, so it may not list every finding.",
      "静态检查报告表明工具运行失败或没有运行，因此可能没有列出全部问题。",
    ),
    fix: text(
      "Fix the tool's own error, run it again, and check again.",
      "请修复工具自身的错误，再次运行后重新检查。",
    ),
    example: {
      criterion: findingsMax,
      evidence: { lint: sarif({ results: [], invocations: [{ executionSuccessful: false }] }) },
    },
  },
} satisfies Record<string, ItemEntry>;
