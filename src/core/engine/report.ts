import type * as z from "zod";
import { docUrl } from "../codes/catalogue.ts";
import { cut, type Lang, text } from "../lib/text.ts";
import { maskUrlsIn } from "../lib/urls.ts";
import { fixFor } from "./combine.ts";
import { preview } from "./evidence/preview.ts";
import type { LocatedFinding, Unmet } from "./finding.ts";
import { LIMITS } from "./limits.ts";
import type { itemSchema, reportSchema } from "./report-schema.ts";
import type { Result } from "./run.ts";
import { suggestionFor } from "./suggestion.ts";

export type Item = z.output<typeof itemSchema>;
export type Report = z.output<typeof reportSchema>;

export interface ReportOptions {
  lang: Lang;
  /** Where `doc_url` points. */
  origin: string;
}

const NO_MODEL = text(
  "No model was asked: a sentence is read by a grammar, whole or not at all.",
  "未调用任何模型：句子由语法规则解析，要么完整读懂，要么不作判定。",
);

/** The verdict as a caller reads it. */
export function report(results: readonly Result[], reader: ReportOptions): Report {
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
    ...(unmet.length > 0 && unmet.every((item) => item.needs_person) && { needs_person: true }),
    summary: text(
      `${metCount} of ${items.length} criteria met`,
      `${items.length} 条标准中 ${metCount} 条满足`,
    )[lang],
    items,
    next: unmet.map((item) => `#${item.n}: ${item.next}`),
    ...(unparsed > 0 && { ai_diagnostic: { unparsed, ai: NO_MODEL[lang] } }),
  };
}

function toItem(
  { criterion, finding, claim, basis }: Result,
  n: number,
  { lang, origin }: ReportOptions,
): Item {
  const check = "check" in criterion ? criterion.check : undefined;
  const item: Item = {
    n,
    criterion: criterion.text ?? claim(lang),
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
    ...(finding.findings && showFindings(finding.findings, lang)),
    ...(finding.needsPerson && { needs_person: true, disclosed: finding.disclosed?.slice() }),
  };
}

function showFindings(all: readonly LocatedFinding[], lang: Lang): Pick<Item, "findings" | "findings_total"> {
  const findings = all
    .slice(0, LIMITS.shownFindings)
    .map(({ file, line, test, message, detail, disclose }) => ({
      file,
      line,
      test: test && cut(test, LIMITS.shownCharacters),
      message: cut(message[lang], LIMITS.shownCharacters),
      detail: detail && cut(detail[lang], LIMITS.shownCharacters),
      disclose: disclose?.slice(0, LIMITS.shownFindings),
    }));
  return { findings, findings_total: all.length };
}

function missingText({ missing, marker }: Unmet, lang: Lang): string {
  const reason = maskUrlsIn(missing[lang]);
  if (!marker) return cut(reason, LIMITS.shownCharacters);
  return `${cut(reason, LIMITS.shownCharacters - marker.length - 1)} ${marker}`;
}
