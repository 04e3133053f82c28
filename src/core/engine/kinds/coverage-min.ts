import * as z from "zod";
import { ITEM_CODES } from "../../codes/catalogue.ts";
import { numeric } from "../../lib/fields.ts";
import { isJsonObject } from "../../lib/json.ts";
import { joinTexts, type Text, text } from "../../lib/text.ts";
import { binaryContent } from "../evidence/values.ts";
import { type CouldNotRun, couldNotRun, met, type NotMet, notMet } from "../finding.ts";
import {
  type CoveredCount,
  METRICS,
  type Measured,
  percentOf,
  shownPercent,
} from "../reports/coverage/coverage.ts";
import { readCoverage, readFigure } from "../reports/coverage/read.ts";
import { coverageFault, UNITS, type Unit } from "../reports/coverage/wording.ts";
import { defineKind, negateField, pathField } from "./kind.ts";
import { eachMatch, pathOf, wrongType } from "./matches.ts";

const COVERAGE = text(
  'a coverage report such as lcov, Cobertura or JaCoCo, or a percentage such as 87.5 or "87.5%"',
  ' lcov、Cobertura、JaCoCo 之类的覆盖率报告，或 87.5、"87.5%" 这样的百分数',
);

export const coverageMin = defineKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("coverage_min"),
      path: pathField,
      min: numeric(z.number().min(0).max(100)),
      metric: z.enum(METRICS).optional(),
      negate: negateField,
    }),
  ),
  metWhen: text(
    "Line coverage, or branch coverage if `metric` is `branch`, is at least `min` percent, unrounded.",
    "行覆盖率（`metric` 为 `branch` 时是分支覆盖率）不低于 `min`%，不作四舍五入。",
  ),
  example: {
    check: { type: "coverage_min", path: "coverage", min: 75 },
    evidence: { coverage: "SF:sum.js\nDA:1,1\nDA:2,1\nDA:3,1\nDA:4,0\nend_of_record\n" },
  },

  judge: (check, { evidence }) =>
    eachMatch(pathOf(check), evidence, (value) => {
      const { path, min, metric = "line" } = check;
      const report = readCoverage(value, evidence);
      const figure = report ? (report[metric] ?? { fault: "nothing_measured" }) : readFigure(value, evidence);
      if (!figure) {
        const couldBeReport =
          typeof value === "string" || (isJsonObject(value) && !binaryContent(value, evidence));
        return couldBeReport ? unknownFormat(path) : wrongType(path, value, COVERAGE);
      }
      const unit = UNITS[metric === "line" && report?.countsStatements ? "statement" : metric];
      if ("fault" in figure) return coverageFault(path, figure.fault, unit);
      return figure.percent >= min
        ? met({ actual: describe(figure, unit) })
        : tooLow(path, min, figure, unit);
    }),

  claim: ({ path, min, metric = "line" }) =>
    text(
      `${path} shows ${metric} coverage of at least ${min}%`,
      `${path} 显示${UNITS[metric].zh}覆盖率不低于 ${min}%`,
    ),
});

function unknownFormat(path: string): CouldNotRun {
  return couldNotRun({
    code: "unknown_format",
    missing: text(`${path} is not a coverage report in a known format`, `${path} 不是已知格式的覆盖率报告`),
    next: text(`Send ${path} as ${COVERAGE.en}.`, `请把 ${path} 作为${COVERAGE.zh}提供。`),
  });
}

function tooLow(path: string, min: number, figure: Measured, unit: Unit): NotMet {
  const { percent, share, mayBeFraction } = figure;
  const advice = [
    share ? shareShort(share, min, unit) : pointsShort(percent, min),
    ITEM_CODES.coverage_too_low.fix,
  ];
  if (mayBeFraction) advice.unshift(fractionHint(percent));
  return notMet({
    code: "coverage_too_low",
    missing: text(
      `${unit.one} coverage in ${path} is below ${min}%`,
      `${path} 的${unit.zh}覆盖率低于 ${min}%`,
    ),
    next: joinTexts(advice),
    expected: `at least ${min}%`,
    actual: describe(figure, unit),
    doubtful: mayBeFraction,
  });
}

function shareShort(share: CoveredCount, min: number, unit: Unit): Text {
  const { covered, total } = share;
  const estimate = Math.floor((min * total) / 100);
  const needed = (percentOf({ covered: estimate, total }) >= min ? estimate : estimate + 1) - covered;
  const shown = shownPercent(share);
  return text(
    `Coverage is ${shown}%: ${needed} more ${needed === 1 ? unit.one : unit.many} must be covered to reach ${min}%.`,
    `覆盖率为 ${shown}%：还需覆盖 ${needed} ${unit.zhCounted}才能达到 ${min}%。`,
  );
}

function pointsShort(percent: number, min: number): Text {
  const short = Number((min - percent).toPrecision(4));
  return text(
    `Coverage is ${percent}%, short of ${min}% by ${short}.`,
    `覆盖率为 ${percent}%，距 ${min}% 还差 ${short} 个百分点。`,
  );
}

function fractionHint(fraction: number): Text {
  const meant = Number((fraction * 100).toPrecision(12));
  return text(
    `A number is read as a percentage: if ${fraction} means ${meant}%, send ${meant}.`,
    `数字按百分数理解：如果 ${fraction} 指的是 ${meant}%，请提交 ${meant}。`,
  );
}

function describe({ percent, share }: Measured, unit: Unit): string {
  return share ? `${shownPercent(share)}% (${share.covered} of ${share.total} ${unit.many})` : `${percent}%`;
}
