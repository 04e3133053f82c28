// Signs of unfinished work that fall short of a stub or a skip.
import { statementBefore } from "./blocks.ts";
import type { CodeFile } from "./language.ts";
import { commentsWith, offsetsOf } from "./offsets.ts";
import { switchedOffTestsIn, uncalledTestsIn } from "./switched-off-tests.ts";

const PLACEHOLDER =
  /^\W*(?:placeholder|stub|not implemented|unimplemented)\b(?:\W*$|\s*[:,.-]| impl)|\bnot (?:yet implemented|implemented yet)\b|\breal implementation\b|\bfor now,? (?:just|simply)\b/i;
/** A public function whose body does nothing. One in a class may be there to be overridden. */
const EMPTY_FUNCTION =
  /(?<!^@.*\n)^(?:async )?def [a-z]\w*\([^()]*\)[^:\n]*:\s+(?:"_*"\s+)?(?:pass|\.\.\.|return NotImplemented)[ \t]*$|^export (?:async )?function \w+\([^()]*\)[^{};\n]*\{\s*\}|^(?:func (?:\([^()]*\) )?[A-Z]|[ \t]*pub fn )\w*\([^()]*\) \{\s*\}/gm;
/** Only Python's special methods, such as `__eq__`, have a use for this value. */
const DECLINING_METHOD =
  /^[ \t]{1,40}(?:async )?def [a-z]\w*\([^()]*\)[^:\n]*:\s+(?:"_*"\s+)?return NotImplemented[ \t]*$/gm;
const STRING = /"_+"/g;
const NOT_IMPLEMENTED = /not (?:yet )?implemented/i;
const DOCSTRING = /^[a-z]?(?:"{3}|'{3})/i;
/** The message of an error that is raised is judged as a stub, and one that is compared with was written elsewhere. */
const RAISES_OR_COMPARES =
  /\b(?:throw|raise|panic|assert)\b|\breturn\b.*\b(?:errors\.New|Errorf|Err)\(|[=!]=$/;

export function unfinishedIn(file: CodeFile): number[] {
  const { code, isTest } = file;
  if (isTest) return switchedOffTestsIn(file);
  return [
    ...commentsWith((comment) => PLACEHOLDER.test(comment), file),
    ...offsetsOf(EMPTY_FUNCTION, code),
    ...offsetsOf(DECLINING_METHOD, code),
    ...(code.includes("#[cfg(test)]") ? uncalledTestsIn(code) : []),
    ...stubMessagesIn(file),
  ];
}

function stubMessagesIn(file: CodeFile): number[] {
  return [...file.code.matchAll(STRING)].flatMap(({ 0: masked, index }) => {
    const string = file.text.slice(index, index + masked.length);
    if (!NOT_IMPLEMENTED.test(string) || DOCSTRING.test(string)) return [];
    return RAISES_OR_COMPARES.test(statementBefore(file, index)) ? [] : index;
  });
}
