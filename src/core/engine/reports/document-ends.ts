/** The rest of a tag, whose attributes may hold ">". */
const TAG_END = /[^<>"']*(?:(?:"[^<"]*"|'[^<']*')[^<>"']*)*>/y;
const TRAILING_COMMENTS = /(?:\s*<!--[^<>]*-->)*/y;
const SKIPPED_UNTIL: Record<string, string> = { "<![CDATA[": "]]>", "<!--": "-->" };
const JSON_SCALARS = /(?:[\s,:\d.+-]|(?<=\d)[eE]|true|false|null){0,1000}/y;

/** Where the element at `start` ends, or the end of the text if it is unclosed. Does not validate. */
export function endOfElement(content: string, start: number, name: string): number {
  const marks = new RegExp(`<(?:!\\[CDATA\\[|!--|/?${name.replaceAll(".", "\\.")}(?=[\\s/>]))`, "g");
  let depth = 0;
  marks.lastIndex = start;
  for (let found = marks.exec(content); found; found = marks.exec(content)) {
    const [mark] = found;
    const closer = SKIPPED_UNTIL[mark];
    const end = closer ? content.indexOf(closer, marks.lastIndex) : endOf(TAG_END, content, marks.lastIndex);
    if (end < 0) break;
    marks.lastIndex = end;
    if (closer) continue;
    if (mark.startsWith("</")) depth--;
    else if (content[end - 2] !== "/") depth++;
    if (depth === 0) return endOf(TRAILING_COMMENTS, content, end);
  }
  return content.length;
}

/** Where the JSON that opens at `start` closes, or where it stops being JSON. Does not validate. */
export function endOfJson(content: string, start: number): number {
  let depth = 0;
  let at = start;
  do {
    const mark = content[at];
    const next = mark === '"' ? endOfString(content, at) : endOf(JSON_SCALARS, content, at);
    if (next > at) at = next;
    else if (mark === "{" || mark === "[") [depth, at] = [depth + 1, at + 1];
    else if (mark === "}" || mark === "]") [depth, at] = [depth - 1, at + 1];
    else break;
  } while (depth > 0);
  return at;
}

/** A string that is never closed ends with its line. */
function endOfString(content: string, start: number): number {
  for (let at = start + 1; at < content.length; at++) {
    if (content[at] === "\\") at++;
    else if (content[at] === '"' || content[at] === "\n") return at + 1;
  }
  return content.length;
}

function endOf(sticky: RegExp, content: string, start: number): number {
  sticky.lastIndex = start;
  return sticky.test(content) ? sticky.lastIndex : -1;
}
