import type { Item } from "../../../core/engine/report.ts";
import { stripAnsi } from "../../../core/lib/ansi.ts";
import { type Lang, text } from "../../../core/lib/text.ts";
import { type Paint, printable, type Style } from "../../system/terminal.ts";
import { placeOf, type SourceLine } from "../criteria/written.ts";
import type { ManualItem } from "./outcome.ts";
import { proofLines, type SpecFields, titleOf } from "./proofs.ts";

const MOST_FINDINGS = 12;
/** A `file:line` longer than this is ignored when aligning the findings' messages. */
const WIDEST_COLUMN = 48;

const MARKS: Record<Item["outcome"], [Style, string]> = {
  met: ["green", "✓"],
  not_met: ["red", "✗"],
  could_not_run: ["yellow", "?"],
};

/** The labels of one language are equally wide, so that their values line up. */
const LABELS = {
  missing: text("reason  ", "原因"),
  expected: text("expected", "预期"),
  actual: text("actual  ", "实际"),
  next: text("fix     ", "修复"),
};
const AS_ABOVE = text("(as above)", "（同上）");
const DISCLOSED = text("disclosed", "已说明");
export const LEFT_TO_A_PERSON = text("left to a person", "留待人工确认");
export const NEEDS_A_PERSON = text("needs a person", "需要人工确认");

export function showItem(item: Item & SourceLine & SpecFields, lang: Lang, paint: Paint): string[] {
  const title = printable(titleOf(item) ?? item.criterion ?? item.kind);
  if (item.met) {
    const proofs = proofLines(item, lang).map((line) => `    ${paint("dim", printable(line))}`);
    return [`${paint(...MARKS.met)} ${title}${aside(countsOf(item, lang), paint)}`, ...proofs];
  }
  const [mark, beside] = item.needs_person
    ? [paint("yellow", "○"), NEEDS_A_PERSON[lang]]
    : [paint(...markOf(item)), placeOf(item)];
  const details = detailLines(item, lang, paint).map((line) => `    ${line}`);
  return [`${mark} ${paint("bold", title)}${aside(beside, paint)}`, ...details];
}

/** An unproved criterion gets ✗ rather than ?, because it is unfinished work and not a check that broke. */
function markOf({ outcome, code }: Item): [Style, string] {
  return MARKS[code === "unproved" ? "not_met" : outcome];
}

export function showManual(item: ManualItem, lang: Lang, paint: Paint): string {
  return `${paint("dim", "○")} ${printable(titleOf(item) ?? item.criterion)}${aside(LEFT_TO_A_PERSON[lang], paint)}`;
}

/** Why an item is unmet, and what to do. */
export function detailLines(item: Item, lang: Lang, paint: Paint): string[] {
  const { findings, disclosed = [], next = "", needs_person } = item;
  if (!findings) {
    return (Object.keys(LABELS) as (keyof typeof LABELS)[]).flatMap((field) => {
      const value = item[field];
      return value === undefined ? [] : labelled(LABELS[field][lang], [value], paint);
    });
  }
  return [
    ...findingLines(item, lang, paint),
    ...disclosed.flatMap(({ file, reason }) => labelled(DISCLOSED[lang], [`${file}: ${reason}`], paint)),
    ...(needs_person && disclosed.length > 0
      ? []
      : labelled(LABELS.next[lang].trim(), next.split("\n"), paint)),
  ];
}

function findingLines({ findings = [], findings_total }: Item, lang: Lang, paint: Paint): string[] {
  const shown = findings.slice(0, MOST_FINDINGS);
  const widths = shown.map((finding) => placeOf(finding).length).filter((width) => width <= WIDEST_COLUMN);
  const lines = shown.flatMap(({ test, message, detail, ...place }, index) => {
    const said = detail && detail === shown[index - 1]?.detail ? AS_ABOVE[lang] : detail;
    const words = [test === undefined ? message : `"${test}" ${message}`, ...(said ? [said] : [])];
    const label = printable(placeOf(place));
    return label ? labelled(label.padEnd(Math.max(0, ...widths)), words, paint) : words.map(oneLine);
  });
  const more = (findings_total ?? findings.length) - shown.length;
  return more > 0 ? [...lines, text(`and ${more} more`, `另有 ${more} 项`)[lang]] : lines;
}

/** The first value follows the label, and the rest stand under the first. */
function labelled(label: string, values: readonly string[], paint: Paint): string[] {
  // Blanks as wide as the label. A non-ASCII character is taken to be two columns wide, as Chinese is.
  const gap = label.replace(/[ -~]/g, " ").replace(/\S/gu, "  ");
  return values.map((value, index) => `${index === 0 ? paint("dim", label) : gap}  ${oneLine(value)}`);
}

function oneLine(value: string): string {
  return printable(stripAnsi(value).trim().replace(/\r?\n/g, " ↵ ")) || '""';
}

function countsOf({ counts }: Item, lang: Lang): string {
  if (!counts) return "";
  const { passed, skipped } = counts;
  const skips = skipped > 0 ? text(`, ${skipped} skipped`, `，${skipped} 个跳过`)[lang] : "";
  return text(`${passed} passed`, `${passed} 个通过`)[lang] + skips;
}

export function aside(words: string, paint: Paint): string {
  return words && `  ${paint("dim", `(${printable(words)})`)}`;
}
