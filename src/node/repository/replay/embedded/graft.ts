import type { EmbeddedTests, SourceSpan } from "./embedded-tests.ts";
import * as registry from "./registry.ts";

type Part = SourceSpan & { text: string };

export function holdsTests(path: string, source: string): boolean {
  return embeddedTests(path, source).length > 0;
}

/** The text of each test of `before` that `after` lacks. */
export function lostTests(path: string, before: string, after: string): string[] {
  const tests = embeddedTests(path, before);
  const kept = new Set(tests.length > 0 ? embeddedTests(path, after) : []);
  return tests.filter((test) => !kept.has(test));
}

/** `code`, with the tests of `donor`, another version of the same file, in place of its own. */
export function graftTests(path: string, donor: string, code: string): string {
  return stylesFor(path).reduce((grafted, style) => graft(style, donor, grafted), code);
}

function embeddedTests(path: string, source: string): string[] {
  return stylesFor(path).flatMap((style) =>
    partsOf(style, source).flatMap(({ text }) => style.examplesIn?.(text) ?? text),
  );
}

function stylesFor(path: string): EmbeddedTests[] {
  return Object.values(registry).filter(({ files }) => files.test(path));
}

function graft(style: EmbeddedTests, donor: string, code: string): string {
  const wanted = new Map(partsOf(style, donor).map((part) => [part.key, part]));
  let [grafted, at] = ["", 0];
  for (const own of partsOf(style, code)) {
    const text = textFor(style, own, wanted.get(own.key));
    const before = code.slice(at, own.start);
    grafted += text === undefined ? before.trimEnd() : before + text;
    wanted.delete(own.key);
    at = own.end;
  }
  const lost = [...wanted.values()].filter(({ canMove }) => canMove);
  return grafted + code.slice(at) + lost.map(({ text }) => `\n${text}\n`).join("");
}

/**
 * The text for a span: the donor's, unless it is documentation that kept every example. Undefined removes it.
 */
function textFor(style: EmbeddedTests, own: Part, wanted: Part | undefined): string | undefined {
  if (!style.examplesIn) return wanted?.text;
  const examples = new Set(style.examplesIn(own.text));
  const isIntact = style.examplesIn(wanted?.text ?? "").every((example) => examples.has(example));
  return wanted && !isIntact ? wanted.text : own.text;
}

/** Keys are numbered, since a name may be used twice. */
function partsOf(style: EmbeddedTests, source: string): Part[] {
  const seen = new Map<string, number>();
  return style.find(source).map((span) => {
    const number = (seen.get(span.key) ?? 0) + 1;
    seen.set(span.key, number);
    return { ...span, key: `${span.key} ${number}`, text: source.slice(span.start, span.end) };
  });
}
