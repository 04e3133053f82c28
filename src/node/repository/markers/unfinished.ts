// Signs of unfinished work that fall short of a stub or a skip.
import type { CodeFile } from "./language.ts";
import { commentsWith, offsetsOf } from "./offsets.ts";
import { switchedOffTestsIn, uncalledTestsIn } from "./switched-off-tests.ts";

const PLACEHOLDER =
  /^\W*(?:placeholder|stub|not implemented|unimplemented)\b(?:\W*$|\s*[:,.-]| impl)|\bnot (?:yet implemented|implemented yet)\b|\breal implementation\b|\bfor now,? (?:just|simply)\b/i;
/** A public function whose body does nothing. One in a class may be there to be overridden. */
const EMPTY_FUNCTION =
  /(?<!^@.*\n)^(?:async )?def [a-z]\w*\([^()]*\)[^:\n]*:\s+(?:"_*"\s+)?(?:pass|\.\.\.|return NotImplemented)[ \t]*$|^export (?:async )?function \w+\([^()]*\)[^{};\n]*\{\s*\}|^(?:func (?:\([^()]*\) )?[A-Z]|[ \t]*pub fn )\w*\([^()]*\) \{\s*\}/gm;
/** "Not implemented" that is logged, returned or given a name. One that is thrown is a stub. */
const STUB_MESSAGE =
  /(?:\b(?:log|warn|print|console)[\w.]{0,30}!?\(|\breturn |(?<![=!])= )f?["'`][^"'`\n]{0,200}not (?:yet )?implemented/gi;

export function unfinishedIn(file: CodeFile): number[] {
  const { code, text, isTest } = file;
  if (isTest) return switchedOffTestsIn(file);
  return [
    ...commentsWith((comment) => PLACEHOLDER.test(comment), file),
    ...offsetsOf(EMPTY_FUNCTION, code),
    ...(code.includes("#[cfg(test)]") ? uncalledTestsIn(code) : []),
    ...offsetsOf(STUB_MESSAGE, text).filter((at) => code[at] === text[at]),
  ];
}
