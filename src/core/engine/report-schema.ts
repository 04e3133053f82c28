// Kept apart from report.ts so that the command line, which needs only the types, never builds these schemas.
import * as z from "zod";
import { OUTCOMES } from "./finding.ts";
import { BASES, VERDICTS } from "./run.ts";

const findingSchema = z.object({
  file: z.string().optional().describe("From the top of the repository."),
  line: z.int().optional(),
  test: z.string().optional(),
  message: z.string(),
  detail: z.string().optional(),
  disclose: z.array(z.string()).optional().describe("Disclosing these files leaves it to a person."),
});

export const itemSchema = z.object({
  n: z.int().describe("Position, from 1."),
  criterion: z.string().optional().describe("The caller's words or, for a bare check, its claim."),
  kind: z.string(),
  parsed: z.boolean(),
  check: z.unknown().optional().describe("The check that ran."),
  met: z.boolean(),
  outcome: z.enum(OUTCOMES),
  basis: z
    .enum(BASES)
    .describe("declared: judged on what the caller sent. observed: the service fetched it."),
  missing: z.string().optional().describe("Why it is not met."),
  code: z.string().optional(),
  next: z.string().optional().describe("What to change."),
  doc_url: z.string().optional(),
  expected: z.string().optional(),
  actual: z.string().optional(),
  suggest: z
    .object({ path: z.string(), value: z.unknown() })
    .optional()
    .describe("An edit that would fix a slip."),
  findings: z.array(findingSchema).optional().describe("The first 100. They are never stored."),
  findings_total: z.int().optional(),
  needs_person: z.literal(true).optional().describe("It is unmet, and only a person can settle it."),
  disclosed: z.array(z.object({ file: z.string(), reason: z.string() })).optional(),
  counts: z.object({ passed: z.int(), failed: z.int(), skipped: z.int() }).optional(),
  final_url: z.string().optional(),
  rendered: z.boolean().optional(),
  attempts: z.int().optional(),
});

export const reportSchema = z.object({
  ok: z.boolean().describe("True only when every item is met."),
  verdict: z.enum(VERDICTS),
  needs_person: z.literal(true).optional().describe("On a fail in which every unmet item needs a person."),
  summary: z.string(),
  items: z.array(itemSchema),
  next: z.array(z.string()),
  ai_diagnostic: z.object({ unparsed: z.int(), ai: z.string() }).optional(),
});
