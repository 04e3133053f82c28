// How assertions look in code. No rule fits every use: each of these errs on the side that its callers can afford.

/** Anything that might be one, in any language. */
export const MAY_ASSERT = /\b(?:assert|expect|should|require\.|tb?\.\w|testing\.T\b)/;

/** In Python, Go and Rust, where `expect` and `t.Log` are no assertions. */
export const FAILS_TEST = /\b(?:assert|require\.|tb?\.(?:Error|Fatal))/;

/** A statement, a call or an import, and not just the word. */
export const ASSERTS =
  /^[ \t]*assert\b|\b(?:assert\w*(?:\.\w+)*|expect)\(|["'](?:node:)?assert(?:\/strict)?["']/m;

export function isAssertion(line: string): boolean {
  return ASSERTS.test(line) || FAILS_TEST.test(line);
}
