import type { EmbeddedTests, SourceSpan } from "./embedded-tests.ts";
import * as registry from "./registry.ts";

type Part = SourceSpan & { text: string };
/** A test's code or, in documentation, its examples in order. */
type Steps = string[];

export function holdsTests(path: string, source: string): boolean {
  return embeddedTests(path, source).length > 0;
}

/** Each test of `before` that `after` lacks. */
export function lostTests(path: string, before: string, after: string): Steps[] {
  const tests = embeddedTests(path, before);
  return lacking(tests.length > 0 ? embeddedTests(path, after) : [], tests);
}

/** Those of these tests that a file lacks, layout aside. */
export function testsLackedBy(path: string, source: string, tests: readonly Steps[]): Steps[] {
  const squeezed = (steps: Steps): Steps => steps.map((step) => step.replace(/\s+/g, ""));
  return lacking(embeddedTests(path, source).map(squeezed), tests.map(squeezed));
}

/** `code`, with the tests of `donor`, another version of the same file, in place of its own. */
export function graftTests(path: string, donor: string, code: string): string {
  return stylesFor(path).reduce((grafted, style) => graft(style, donor, grafted), code);
}

function embeddedTests(path: string, source: string): Steps[] {
  return stylesFor(path)
    .flatMap((style) => partsOf(style, source).map(({ text }) => style.examplesIn?.(text) ?? [text]))
    .filter((steps) => steps.length > 0);
}

function lacking(held: readonly Steps[], tests: readonly Steps[]): Steps[] {
  return tests.filter((test) => !held.some((steps) => opensWith(steps, test)));
}

/** Examples may share state, so a new one is harmless only after the old ones. */
function opensWith(steps: Steps, old: Steps): boolean {
  return old.every((step, at) => step === steps[at]);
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
  const isIntact = opensWith(style.examplesIn(own.text), style.examplesIn(wanted?.text ?? ""));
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
