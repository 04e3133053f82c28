import * as z from "zod";
import { docUrl } from "../codes/catalogue.ts";
import { TooCostly } from "./budget.ts";
import { noBase } from "./change/no-base.ts";
import { isNegated, isObserved, kindOf, type SingleCheck, singleChecks } from "./check.ts";
import { combine, fixFor } from "./combine.ts";
import { pathsIn } from "./criteria/read-check.ts";
import type { Criterion } from "./criteria/read-criteria.ts";
import type { Evidence } from "./evidence/evidence.ts";
import { couldNotRun, tooCostly, type Unmet } from "./finding.ts";
import { rolesOf, SHOWN_ROLES } from "./inventory/shown-roles.ts";
import { keyMissing } from "./kinds/matches.ts";
import type { ReportOptions } from "./report.ts";
import { itemSchema } from "./report-schema.ts";
import type { Plan } from "./run.ts";
import { suggestionFor } from "./suggestion.ts";

export const lintSchema = z.object({
  ok: z
    .boolean()
    .describe("True when every criterion can be read and its keys are there. It is not a verdict."),
  items: z.array(
    itemSchema.pick({
      n: true,
      criterion: true,
      kind: true,
      parsed: true,
      check: true,
      code: true,
      next: true,
      doc_url: true,
      suggest: true,
    }),
  ),
  roles: z
    .record(z.string(), z.enum(SHOWN_ROLES))
    .describe("What each key is taken for. `unknown` could be any job's failure."),
});
export type Lint = z.output<typeof lintSchema>;

/** Shows how each criterion is read, and what would stop it being judged. Fetches and judges nothing. */
export function lint({ criteria, evidence }: Plan, { lang, origin }: ReportOptions): Lint {
  const items: Lint["items"] = [];
  for (const criterion of criteria) {
    const check = "check" in criterion ? criterion.check : undefined;
    const obstacle = obstacleTo(criterion, evidence);
    items.push({
      n: items.length + 1,
      criterion: criterion.text,
      kind: check?.type ?? "unverifiable",
      parsed: check !== undefined,
      check,
      ...(obstacle && {
        code: obstacle.code,
        next: fixFor(obstacle)[lang],
        doc_url: docUrl(origin, obstacle.code),
        suggest: suggestionFor(criterion, obstacle.suggest),
      }),
    });
  }
  return { ok: items.every((item) => item.code === undefined), items, roles: rolesOf(evidence) };
}

function obstacleTo(criterion: Criterion, evidence: Evidence): Unmet | undefined {
  if ("unreadable" in criterion) return criterion.unreadable;
  const obstacles: Unmet[] = [];
  try {
    for (const check of singleChecks(criterion.check)) {
      const obstacle = criterion.notes?.get(check)?.obstacle ?? absentKey(check, evidence);
      if (obstacle) obstacles.push(obstacle);
    }
  } catch (error) {
    if (error instanceof TooCostly) return tooCostly();
    throw error;
  }
  return obstacles.length > 0 ? (combine("all", obstacles) as Unmet) : undefined;
}

function absentKey(check: SingleCheck, evidence: Evidence): Unmet | undefined {
  if (kindOf(check).needs && !evidence.change) return noBase(undefined);
  evidence.budget.startCheck();
  const asksPresence =
    check.type === "evidence_present" || (check.type === "json_path" && check.equals === undefined);
  for (const { field, path } of pathsIn(check)) {
    // A URL check's paths point into the response, except `reference`, which names an image in the evidence.
    if (isObserved(check) && field !== "reference") continue;
    const selection = evidence.select(path);
    if (selection.found || (asksPresence && isNegated(check) && !selection.doubtful)) continue;
    return couldNotRun(keyMissing({ check, field, path }, selection, evidence));
  }
  return undefined;
}
