import * as z from "zod";
import { ITEM_CODES } from "../../codes/catalogue.ts";
import { numeric } from "../../lib/fields.ts";
import { cut, joinTexts, type Text, text } from "../../lib/text.ts";
import { commandResult } from "../evidence/command.ts";
import { type CouldNotRun, couldNotRun, met, type NotMet, notMet } from "../finding.ts";
import { LEVELS, type Problem, type Severity } from "../reports/findings/problems.ts";
import { readAnalysis } from "../reports/findings/read.ts";
import { defineKind, pathField } from "./kind.ts";
import { eachMatch, pathOf } from "./matches.ts";

const SHOWN_PROBLEMS = 5;
const SHOWN_CHARACTERS = 200;

/** The name for what each level counts. A level includes the more severe ones. */
const COUNTED: Record<Severity, { one: string; many: string; zh: string }> = {
  error: { one: "error", many: "errors", zh: "错误" },
  warning: { one: "warning or error", many: "warnings or errors", zh: "警告或错误" },
  note: { one: "finding", many: "findings", zh: "问题" },
};

export const findingsMax = defineKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("findings_max"),
      path: pathField,
      level: z.enum(LEVELS).default("error"),
      max: numeric(z.int().min(0)).default(0),
    }),
  ),
  metWhen: text(
    "A SARIF report has at most `max` findings of `level` or worse, and its tool ran to the end.",
    "SARIF 报告中 `level` 及更严重级别的问题不超过 `max` 个，且工具运行完整。",
  ),
  example: {
    check: { type: "findings_max", path: "lint", level: "warning", max: 0 },
    evidence: { lint: { version: "2.1.0", runs: [{ tool: { driver: { name: "ESLint" } }, results: [] }] } },
  },

  judge: (check, { evidence }) =>
    eachMatch(pathOf(check), evidence, (value) => {
      const { path, level, max } = check;
      const analysis = readAnalysis(value, evidence);
      if (!analysis) return unknownFormat(path);
      if (analysis === "malformed")
        return couldNotRun({
          code: "report_malformed",
          missing: text(`${path} is cut short or malformed`, `${path} 被截断或格式有误`),
        });
      evidence.budget.spend(analysis.problems.length);
      const counted = analysis.problems.filter(
        (problem) => LEVELS.indexOf(problem.level) <= LEVELS.indexOf(level),
      );
      if (counted.length > max) return tooMany(path, counted, level, max);
      // A linter exits non-zero when it finds something. A non-zero exit with no findings means that it
      // crashed.
      const result = commandResult(value, evidence);
      const hasCrashed = result && result.exitCode !== 0 && analysis.problems.length === 0;
      if (!analysis.isIncomplete && !hasCrashed) return met({ actual: amountOf(counted.length, level).en });
      return couldNotRun({
        code: "analysis_incomplete",
        missing: text(
          `${path} shows that its tool failed or did not run`,
          `${path} 显示其工具运行失败或没有运行`,
        ),
      });
    }),

  claim({ path, level, max }) {
    const { many, zh } = COUNTED[level];
    if (max === 0) return text(`${path} lists no ${many}`, `${path} 没有列出任何${zh}`);
    const most = amountOf(max, level);
    return text(`${path} lists at most ${most.en}`, `${path} 列出的不超过 ${most.zh}`);
  },
});

function unknownFormat(path: string): CouldNotRun {
  return couldNotRun({
    code: "unknown_format",
    missing: text(`${path} is not a SARIF report`, `${path} 不是 SARIF 报告`),
    next: text(
      `Send ${path} as SARIF 2.1, as \`ruff check --output-format sarif\` writes it.`,
      `请把 ${path} 作为 SARIF 2.1 提供，例如 \`ruff check --output-format sarif\` 的输出。`,
    ),
  });
}

function tooMany(path: string, problems: Problem[], level: Severity, max: number): NotMet {
  const found = amountOf(problems.length, level);
  const shown = problems.slice(0, SHOWN_PROBLEMS).map(describe).filter(Boolean).join("; ");
  const listed = problems.length > SHOWN_PROBLEMS ? `${shown}; …` : shown;
  return notMet({
    code: "too_many_findings",
    missing: text(
      `${path} lists ${found.en}, over the limit of ${max}`,
      `${path} 列出了 ${found.zh}，而最多允许 ${max} 个`,
    ),
    next: shown
      ? joinTexts([text(`Found: ${listed}.`, `发现：${listed}。`), ITEM_CODES.too_many_findings.fix])
      : undefined,
    expected: `at most ${amountOf(max, level).en}`,
    actual: found.en,
  });
}

function describe({ file, line, rule, message }: Problem): string {
  const place = file && `${file.replace(/^file:\/\//, "")}${line ? `:${line}` : ""}`;
  const parts = [place, rule, message?.replace(/\.$/, "")].filter((part) => part !== undefined);
  return parts
    .map((part) => cut(part, SHOWN_CHARACTERS))
    .join(" ")
    .replace(/\s+/g, " ");
}

function amountOf(count: number, level: Severity): Text {
  const { one, many, zh } = COUNTED[level];
  return text(`${count} ${count === 1 ? one : many}`, `${count} 个${zh}`);
}
