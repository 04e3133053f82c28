import type { Json } from "../../../lib/json.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { reportsIn } from "../collect.ts";
import { memoizePerEvidence } from "../remember.ts";
import * as registry from "./formats/registry.ts";
import type { Analysis } from "./problems.ts";

/** Parses and merges the lint reports in a value, with caching. Undefined if it holds none. */
export const readAnalysis = memoizePerEvidence(
  (value: Json, evidence: Evidence): Analysis | "malformed" | undefined => {
    const reports = reportsIn(value, registry, evidence);
    if (reports.length === 0) return undefined;
    if (!reports.every((report) => report !== undefined)) return "malformed";
    return {
      problems: reports.flatMap(({ problems }) => problems),
      isIncomplete: reports.some(({ isIncomplete }) => isIncomplete),
    };
  },
);
