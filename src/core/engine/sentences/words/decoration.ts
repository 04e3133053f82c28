import { HAN } from "./letters.ts";
import { BULLET, CHECKBOX, NUMBERING } from "./markers.ts";

/** Only known requirement labels are stripped. A prefix like `IE11:` or `Safari:` is part of the meaning. */
const LABEL_WORD =
  "AC|FR|NFR|REQ|SC|US|TC|DoD|Acceptance criteri(?:on|a)|Criteri(?:on|a)|Requirement|Check|Item|[验驗]收(?:标准|標準|[条條]件|[项項])?|标准|標準|需求|要求|[条條]件";
const SERIAL = String.raw`[-_ #]{0,2}[\d０-９一二三四五六七八九十]{1,4}(?:[.-]\d{1,3}){0,3}`;
const ID = String.raw`(?:${LABEL_WORD})${SERIAL}|[ACRT]\d{1,3}|P[0-3]`;
const LABEL = String.raw`[\[【(（](?:${ID})[\]】)）][:：]?|(?:${ID}|${LABEL_WORD})(?:\*\*|__)?\s?[:：]|(?:AC|N?FR|REQ)-?\d{1,4}(?:\.\d{1,3}){0,3}(?:\*\*|__)?(?:[.)、]|\s[-–—])?(?=\s)|#\d{1,4}(?:\*\*|__)?(?:[.):：、]|\s[-–—])?(?=\s|${HAN})`;
const LEADING = new RegExp(
  String.raw`^(?:\s*(?:\*\*|__)?(?:${BULLET}|${CHECKBOX}|${NUMBERING}|${LABEL})(?:\*\*|__)?){1,5}`,
  "i",
);
/** A cheap prefilter for `LEADING`, which is slow to compile. */
const MAY_BE_DECORATED =
  /^(?:[^A-Za-z`\u4E00-\u9FFF]|[一二三四五六七八九十]|[a-z][.)]|[A-Za-z]{2,3}-?\d|.{0,40}[:：](?!\/\/))/;
const TRAILING = /[\s.。．!！;；,，✅✓✔]|\uFE0F/;

/** A sentence without its bullet, checkbox, label, emphasis and final punctuation. */
export function undecorated(sentence: string): string {
  const line = sentence.trim();
  const bare = withoutEnding(MAY_BE_DECORATED.test(line) ? line.replace(LEADING, "").trim() : line);
  const isEmphasized = /^[*_]/.test(bare) && bare.endsWith(bare.charAt(0)) && bare.includes(" ");
  return isEmphasized ? withoutEnding(bare.replace(/^[*_]{1,2}|[*_]{1,2}$/g, "")) : bare;
}

function withoutEnding(sentence: string): string {
  let end = sentence.length;
  while (TRAILING.test(sentence.charAt(end - 1))) end--;
  return sentence.slice(0, end);
}
