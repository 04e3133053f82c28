// Tests, or parts of them, that are written down but can't run. No runner reports these as skipped.
import { FAILS_TEST, MAY_ASSERT } from "./assertions.ts";
import { isConditional } from "./conditions.ts";
import type { CodeFile } from "./language.ts";
import { commentsWith, offsetsOf } from "./offsets.ts";

const TEST = /(?:it|test)\(["'`]|(?:async )?def test\w*\(|func Test\w+\(/;
const ASSERTION =
  /(?:await )?(?:(?:self\.)?assert|expect|require\.|t\.)[\w.]*!?\([^)]|assert (?:not )?[\w.]+(?:[([]| [=!<>]| (?:is|in) \S+$)/;
const ROW_OF_CASES = /[\w.]*[([{].*[)\]}],[ \t]*$/;
const IN_COMMENT = new RegExp(
  String.raw`^[ \t/*#]*(?:${TEST.source}|${ASSERTION.source}|${ROW_OF_CASES.source})`,
  "m",
);
/** A function that looks like a test, but under a name that no runner collects. */
const UNCOLLECTED_TEST =
  /(?<=^[ \t]{0,40}(?:async )?def )(?<!@.{0,200}\n.{0,50})(?!test)(?:\w{0,20}_|x)test_\w{1,200}(?=\((?:self)?\))|(?<=^func )(?!Test)\w{0,20}[Tt]est\w{0,200}(?=\(t \*testing\.T\) ?\{)/gm;
/** A function that takes only what a test does, and whose name no runner or base class calls. */
const LIKE_A_TEST =
  /(?<=^[ \t]{0,40}def )(?<!@.{0,200}\n.{0,50})(?!test|set_?[uU]p|tear_?[dD]own|runTest|_)\w{1,200}(?=\((?:self)?\):)|(?<=^func )(?!Test)\w{1,200}(?=\(\w+ (?:\*testing\.T|testing\.TB)\) ?\{)/gm;
/** A test may take fixtures, but so does any helper, so here the name must say "test". */
const LIKE_A_TEST_WITH_FIXTURES =
  /(?<=^[ \t]{0,40}(?:async )?def )(?!test)(?:\w{0,20}_|x)test_\w{1,200}(?=\()/gm;
/** A fixture runs only if a test asks for it, whatever its name. */
const TEST_AS_FIXTURE =
  /(?<=@(?:pytest\.)?fixture(?:\(\))?\n[ \t]{0,40}(?:async )?def )test_\w{1,200}(?=\()/g;
/** In Rust that is one with no attribute above it. */
const LIKE_A_RUST_TEST = /(?<=^[ \t]{0,40}fn )(?<!\]\s{1,80}fn )(?!main\b)\w{1,200}(?=\(\) ?\{)/gm;
const END_OF_FUNCTION = /\n\s{0,80}(?:def|class|fn) |\n\}/;
const LONGEST_BODY = 2_000;
/** A function may be declared after a `return`. */
const RETURN_BEFORE_CODE =
  /^([ \t]+)return;?[ \t]*\n(?:[ \t]*\n)*\1(?!(?:async )?function\b|case\b|default\b)\w/gm;
const BARE_RETURN = /\breturn(?=;?[ \t]*(?:\}|$))/gm;
const BRANCH = /^(?:if|else|elif)\b/;
const OPENS_TEST = /(?<![\w$.])(?:it|test)(?:\.\w+)*\(\s*"|\bdef test|^func Test/;
const LONE_STRING = /(?<=^[ \t]{0,40})(?<![(,=[\\]\s{0,80})"_+"(?=[ \t]*$)/gm;
const LINE_OF_CODE = /^([ \t]*)(?=\S)(?:(?:async )?def (test\w*)|class (Test\w*|\w+Test(?:s|Case)?)\b)?/gm;

export function switchedOffTestsIn(file: CodeFile): number[] {
  return [
    ...commentsWith((comment) => IN_COMMENT.test(comment), file),
    ...stringsForComments(file),
    ...offsetsOf(RETURN_BEFORE_CODE, file.code),
    ...guardedTestsIn(file),
    ...uncalledTestsIn(file.code),
    ...redefinedTestsIn(file.code),
  ];
}

/** A test that may return before its first assertion is reported as passed, and not as skipped. */
function guardedTestsIn(file: CodeFile): number[] {
  return offsetsOf(BARE_RETURN, file.code).filter((at) => {
    const body = file.blocksAround(file, at).find(({ head }) => !BRANCH.test(head));
    if (!body || !OPENS_TEST.test(body.head) || at - body.start > LONGEST_BODY) return false;
    const [before, after] = [file.code.slice(body.start, at), file.code.slice(at, body.end)];
    return isConditional(file, at) && !MAY_ASSERT.test(before) && MAY_ASSERT.test(after);
  });
}

/** Python has no block comment, so a string that stands alone serves as one. One that is an argument is a sample. */
function stringsForComments({ code, text }: CodeFile): number[] {
  return [...code.matchAll(LONE_STRING)].flatMap(({ 0: masked, index }) =>
    IN_COMMENT.test(text.slice(index + 3, index + masked.length)) ? index : [],
  );
}

export function uncalledTestsIn(code: string): number[] {
  const shapes = [LIKE_A_TEST, LIKE_A_TEST_WITH_FIXTURES, TEST_AS_FIXTURE, LIKE_A_RUST_TEST];
  const asserting = shapes
    .flatMap((shape) => [...code.matchAll(shape)])
    .filter(({ index }) =>
      FAILS_TEST.test(code.slice(index, index + LONGEST_BODY).split(END_OF_FUNCTION, 1)[0] ?? ""),
    );
  const found = [...code.matchAll(UNCOLLECTED_TEST), ...asserting];
  if (found.length === 0) return [];
  const uses = new Map<string, number>();
  for (const word of code.match(/\w+/g) ?? []) uses.set(word, (uses.get(word) ?? 0) + 1);
  return [...new Set(found.flatMap(({ 0: name, index }) => (uses.get(name) === 1 ? index : [])))];
}

/** In Python and Ruby, a second test of the same name in a block takes the place of the first. */
function redefinedTestsIn(code: string): number[] {
  const blocks: { indent: number; tests: Map<string, number> }[] = [];
  const replaced: number[] = [];
  for (const { 1: spaces = "", 2: test, 3: suite, index } of code.matchAll(LINE_OF_CODE)) {
    while ((blocks.at(-1)?.indent ?? -1) > spaces.length) blocks.pop();
    const name = test ?? suite;
    if (name === undefined) continue;
    if (blocks.at(-1)?.indent !== spaces.length) blocks.push({ indent: spaces.length, tests: new Map() });
    const tests = blocks.at(-1)?.tests;
    const earlier = tests?.get(name);
    if (earlier !== undefined) replaced.push(earlier);
    tests?.set(name, index);
  }
  return replaced;
}
