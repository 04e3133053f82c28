import type { Json } from "../../lib/json.ts";
import { TooCostly } from "../budget.ts";
import { commandResult } from "../evidence/command.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { isMeantAsJson } from "../evidence/values.ts";
import { readCoverage } from "./coverage/read.ts";
import { decodedText } from "./decode.ts";
import { readAnalysis } from "./findings/read.ts";
import { plainText } from "./lines.ts";
import { JOBS, jobsLikeJson, jobsLikeText, type ReportJob } from "./resemblance.ts";
import { readTests } from "./tests/read.ts";

export interface ReportIdentity {
  job: ReportJob;
  /** False if it only resembles a report. A truncated report in a known format counts as readable. */
  isReadable: boolean;
}

const NONE: readonly ReportIdentity[] = [];
/** A single word, such as a name or a digest, is no report. */
const MAY_BE_REPORT = /[\s<{[\0]/;

/** What a value reports on: tests, coverage or lint. Plain data has no job, and a log may have several. */
export function identifyReport(value: Json, evidence: Evidence): readonly ReportIdentity[] {
  const mayBeReport =
    typeof value === "string" ? MAY_BE_REPORT.test(value) : typeof value === "object" && value !== null;
  if (!mayBeReport || isMarkdown(value)) return NONE;
  try {
    const readable: Record<ReportJob, boolean> = {
      tests: readTests(value, evidence).formats.size > 0,
      coverage: readCoverage(value, evidence) !== undefined,
      lint: readAnalysis(value, evidence) !== undefined,
    };
    const jobs = JOBS.filter((job) => readable[job]);
    if (jobs.length > 0) return jobs.map((job) => ({ job, isReadable: true }));
    return jobsLike(value, evidence).map((job) => ({ job, isReadable: false }));
  } catch (error) {
    // A value too costly to read could be a failing report of any sort, so it must not count as plain data.
    if (error instanceof TooCostly) return JOBS.map((job) => ({ job, isReadable: false }));
    throw error;
  }
}

function jobsLike(value: Json, evidence: Evidence): ReportJob[] {
  const content = decodedText(value, evidence) ?? commandResult(value, evidence)?.output;
  if (content === undefined) {
    const entries = Array.isArray(value) ? value.flatMap((entry) => identifyReport(entry, evidence)) : [];
    return [...new Set([...entries.map(({ job }) => job), ...jobsLikeJson(value)])];
  }
  const plain = plainText(content);
  const opened = isMeantAsJson(plain) ? evidence.open(plain) : plain;
  return typeof opened === "string" ? jobsLikeText(plain) : jobsLike(opened, evidence);
}

/** Runner output that is quoted in Markdown, such as a README, is no evidence of a run. */
function isMarkdown(value: Json): boolean {
  return (
    typeof value === "string" && /^\s*(?:#{1,6} |\[?!\[|<(?:p|div|h1)\b)/.test(value) && /^```/m.test(value)
  );
}
