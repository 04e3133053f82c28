// Signs of unfinished work that fall short of a stub or a skip.
import type { CodeFile } from "./language.ts";
import { commentsWith, offsetsOf } from "./offsets.ts";

const PLACEHOLDER =
  /^\W*placeholder\b(?:\W*$|\s*[:,-]| impl)|\breal implementation\b|\bfor now,? (?:just|simply)\b/i;
const TEST_IN_COMMENT = /^[ \t/*#]*(?:(?:it|test)\(["'`]|(?:async )?def test\w*\(|func Test\w+\()/m;
/** A public function, outside any class, whose body does nothing. */
const EMPTY_FUNCTION =
  /(?<!^@.*\n)^(?:async )?def [a-z]\w*\([^()]*\)[^:\n]*:\s+(?:"_*"\s+)?(?:pass|\.\.\.|return NotImplemented)[ \t]*$|^export (?:async )?function \w+\([^()]*\)[^{};\n]*\{\s*\}/gm;
const LOGGED_STUB =
  /\b(?:log|warn|print|console)[\w.]{0,30}!?\(f?["'`][^"'`\n]{0,200}not (?:yet )?implemented/gi;
/** A function that looks like a test, but under a name that no runner collects. */
const UNCOLLECTED_TEST =
  /(?<=^[ \t]{0,40}(?:async )?def )(?<!@.{0,200}\n.{0,50})(?!test)(?:\w{0,20}_|x)test_\w{1,200}(?=\((?:self)?\))|(?<=^func )(?!Test)\w{0,20}[Tt]est\w{0,200}(?=\(t \*testing\.T\) \{)/gm;

export function unfinishedIn(file: CodeFile): number[] {
  const { code, text, isTest } = file;
  if (isTest)
    return [...commentsWith((comment) => TEST_IN_COMMENT.test(comment), file), ...uncalledTestsIn(code)];
  return [
    ...commentsWith((comment) => PLACEHOLDER.test(comment), file),
    ...offsetsOf(EMPTY_FUNCTION, code),
    ...offsetsOf(LOGGED_STUB, text).filter((at) => code[at] === text[at]),
  ];
}

function uncalledTestsIn(code: string): number[] {
  const found = [...code.matchAll(UNCOLLECTED_TEST)];
  if (found.length === 0) return [];
  const uses = new Map<string, number>();
  for (const word of code.match(/\w+/g) ?? []) uses.set(word, (uses.get(word) ?? 0) + 1);
  return found.flatMap(({ 0: name, index }) => (uses.get(name) === 1 ? index : []));
}
