import * as z from "zod";
import { docUrl } from "../codes/catalogue.ts";
import { cut, type Lang, type Text, text } from "../lib/text.ts";
import { fixFor } from "./combine.ts";
import { preview } from "./evidence/preview.ts";
import { OUTCOMES, type Unmet } from "./finding.ts";
import { LIMITS } from "./limits.ts";
import { BASES, type Result, VERDICTS } from "./run.ts";
import { suggestionFor } from "./suggestion.ts";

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
  counts: z.object({ passed: z.int(), failed: z.int(), skipped: z.int() }).optional(),
  final_url: z.string().optional(),
  rendered: z.boolean().optional(),
  attempts: z.int().optional(),
});
export type Item = z.output<typeof itemSchema>;

export const reportSchema = z.object({
  ok: z.boolean().describe("True only when every item is met."),
  verdict: z.enum(VERDICTS),
  summary: z.string(),
  items: z.array(itemSchema),
  next: z.array(z.string()),
  ai_diagnostic: z.object({ unparsed: z.int(), ai: z.string() }).optional(),
});
export type Report = z.output<typeof reportSchema>;

export interface Reader {
  lang: Lang;
  /** Where `doc_url` points. */
  origin: string;
}

const NO_MODEL = text(
  "No model was asked: a sentence is read by a grammar, whole or not at all.",
  "未调用任何模型：句子由语法规则解析，要么完整读懂，要么不作判定。",
);

/** The verdict as a caller reads it. */
export function report(results: readonly Result[], reader: Reader): Report {
  return reportItems(
    results.map((result, index) => toItem(result, index + 1, reader)),
    reader.lang,
  );
}

export function reportItems(items: Item[], lang: Lang): Report {
  const unmet = items.filter((item) => !item.met);
  const unparsed = items.filter((item) => !item.parsed).length;
  const metCount = items.length - unmet.length;
  return {
    ok: unmet.length === 0,
    verdict: unmet.length === 0 ? "pass" : "fail",
    summary: text(
      `${metCount} of ${items.length} criteria met`,
      `${items.length} 条标准中 ${metCount} 条满足`,
    )[lang],
    items,
    next: unmet.map((item) => `#${item.n}: ${item.next}`),
    ...(unparsed > 0 && { ai_diagnostic: { unparsed, ai: NO_MODEL[lang] } }),
  };
}

function toItem({ criterion, finding, claim, basis }: Result, n: number, { lang, origin }: Reader): Item {
  const check = "check" in criterion ? criterion.check : undefined;
  const item: Item = {
    n,
    criterion: criterion.text ?? cutClaim(claim(), lang),
    kind: check?.type ?? "unverifiable",
    parsed: check !== undefined,
    check,
    met: finding.outcome === "met",
    outcome: finding.outcome,
    basis,
    ...finding.details,
  };
  if (finding.outcome === "met") return item;
  const { code, expected, actual } = finding;
  return {
    ...item,
    missing: missingText(finding, lang),
    code,
    next: fixFor(finding)[lang],
    doc_url: docUrl(origin, code),
    expected: expected === undefined ? undefined : preview(expected, LIMITS.shownCharacters),
    actual: actual === undefined ? undefined : preview(actual, LIMITS.shownCharacters),
    suggest: suggestionFor(criterion, finding.suggest),
  };
}

function missingText({ missing, marker }: Unmet, lang: Lang): string {
  if (!marker) return cut(missing[lang], LIMITS.shownCharacters);
  return `${cut(missing[lang], LIMITS.shownCharacters - marker.length - 1)} ${marker}`;
}

export function cutClaim(claim: Text, lang: Lang): string {
  return cut(claim[lang], LIMITS.claimCharacters);
}
