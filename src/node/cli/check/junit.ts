import type { Item } from "../../../core/engine/report.ts";
import type { Lang } from "../../../core/lib/text.ts";
import { explain, type Failure } from "../../system/failure.ts";
import { noPaint, printable, unicodeEscape } from "../../system/terminal.ts";
import type { SourceLine } from "../criteria/written.ts";
import type { CheckOutcome } from "./outcome.ts";
import { detailLines } from "./show-item.ts";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

interface TestCase extends SourceLine {
  name: string;
  result?: { tag: "failure" | "error" | "skipped"; message: string; type?: string; lines?: string[] };
}

export function junitOf({ items, manual = [] }: CheckOutcome, lang: Lang): string {
  const skipped = { tag: "skipped", message: "left to a person" } as const;
  return document([
    ...items.map((item) => caseOf(item, lang)),
    ...manual.map(({ criterion, file, line }) => ({ name: criterion, file, line, result: skipped })),
  ]);
}

/** The report for a run with no verdict. It overwrites an earlier run's report, which might show a pass. */
export function junitOfFailure(failure: Failure): string {
  const result = { tag: "error", message: explain(failure), type: failure.body.error } as const;
  return document([{ name: "nodcheck gives a verdict", result }]);
}

function caseOf(item: Item & SourceLine, lang: Lang): TestCase {
  const { criterion: name = item.kind, file, line, missing = "", code, needs_person } = item;
  if (item.met) return { name };
  const lines = detailLines(item, lang, noPaint);
  return {
    name,
    file,
    line,
    result: { tag: "failure", message: missing, type: needs_person ? "needs_person" : code, lines },
  };
}

function document(cases: readonly TestCase[]): string {
  const count = (tag: string): number => cases.filter(({ result }) => result?.tag === tag).length;
  const totals = {
    name: "nodcheck",
    tests: cases.length,
    failures: count("failure"),
    errors: count("error"),
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals)}>`,
    `  <testsuite${attributes({ ...totals, skipped: count("skipped") })}>`,
    ...cases.map(element),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

function element({ name, file, line, result }: TestCase): string {
  const start = `    <testcase${attributes({ classname: "nodcheck", name, file, line })}`;
  if (!result) return `${start}/>`;
  const { tag, message, type, lines = [] } = result;
  const content = `<${tag}${attributes({ message, type })}>${lines.map(asXml).join("\n")}</${tag}>`;
  return `${start}>\n      ${content}\n    </testcase>`;
}

function attributes(values: Record<string, string | number | undefined>): string {
  const present = Object.entries(values).filter(([, value]) => value !== undefined);
  return present.map(([name, value]) => ` ${name}="${asXml(`${value}`)}"`).join("");
}

/** XML can't represent most control characters, U+FFFE or U+FFFF, so those are written as `\uXXXX`. */
function asXml(words: string): string {
  return printable(words.toWellFormed()).replace(
    /[&<>"\uFFFE\uFFFF]/g,
    (sign) => ENTITIES[sign] ?? unicodeEscape(sign),
  );
}
