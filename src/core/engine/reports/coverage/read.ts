import { toNumber } from "../../../lib/fields.ts";
import type { Json } from "../../../lib/json.ts";
import { commandResult } from "../../evidence/command.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { reportsIn } from "../collect.ts";
import { memoizePerEvidence } from "../remember.ts";
import { type Coverage, type Figure, fromPercent } from "./coverage.ts";
import * as registry from "./formats/registry.ts";

const MALFORMED: Coverage = { line: { fault: "malformed" }, branch: { fault: "malformed" }, files: [] };

/**
 * Parses the coverage reports in a value, with caching. Several reports give their lowest figures, and none
 * gives undefined.
 */
export const readCoverage = memoizePerEvidence((value: Json, evidence: Evidence): Coverage | undefined => {
  const reports = reportsIn(value, registry, evidence).map((report) => report ?? MALFORMED);
  if (reports.length === 0) return undefined;
  // A command that failed may have printed only part of its report.
  const result = commandResult(value, evidence);
  if (result?.output !== undefined && result.exitCode !== 0) return MALFORMED;
  const lowest = reports.reduce((low, report) => (rank(report.line) < rank(low.line) ? report : low));
  return {
    ...lowest,
    branch: reports
      .map(({ branch }) => branch)
      .reduce((low, branch) => (rank(branch) < rank(low) ? branch : low)),
    files: reports.flatMap(({ files }) => files),
    roots: reports.flatMap(({ roots = [] }) => roots),
  };
});

/** A figure that is missing or faulty is worse than any other. */
function rank(figure: Figure | undefined): number {
  return figure && "percent" in figure ? figure.percent : -1;
}

/** A percentage given as a number, or as text such as "87.5%", which a command that succeeded may have printed. */
export function readFigure(sent: Json, evidence: Evidence): Figure | undefined {
  const result = commandResult(sent, evidence);
  const value = result?.exitCode === 0 ? (result.streams?.stdout ?? result.output ?? "") : sent;
  const bare = toNumber(value);
  const figure = bare ?? toNumber(typeof value === "string" && value.trim().replace(/[%％]$/, ""));
  if (figure === undefined) return undefined;
  return { ...fromPercent(Number(figure)), mayBeFraction: bare !== undefined && bare > 0 && bare <= 1 };
}
