import { hasHan } from "../../../lib/text.ts";

// These use plain ranges, because a regex with `\p{…}` takes longer to compile than ten sentences take to
// parse.

export const HAN = "(?:[\u3005\u3007\u3400-\u9FFF\uF900-\uFAFF]|[\uD840-\uD8BF][\uDC00-\uDFFF])";

/** The letters, marks and digits of other scripts, from Latin to Hangul. */
export const LETTER =
  "[\\w\u00B5\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u3041-\u30FA\u30FC\uAC00-\uD7A3\uFF66-\uFF9F]";

/** More than one word, as far as can be told: Chinese has no spaces. */
export function isPhrase(text: string): boolean {
  return /\s/.test(text) || hasHan(text);
}
