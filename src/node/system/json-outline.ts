import { Failure } from "./failure.ts";

/** Where a JSON value stands in its file, which `JSON.parse` doesn't say. */
export interface JsonOutline {
  line: number;
  /** Its members or entries, in the order written. An entry's key is its index. */
  parts: Map<string, JsonOutline>;
}

/** A string (with its colon, if it is a key), a bracket, a newline, or a number or literal. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]\n]|[^\s,"{}[\]]+/g;

/** Takes valid JSON. Throws on a duplicate key, whose first value `JSON.parse` would silently drop. */
export function outlineOf(json: string, file: string): JsonOutline {
  const root: JsonOutline = { line: 1, parts: new Map() };
  const open = [root];
  let line = 1;
  let name: string | undefined;
  for (const [token, quoted = "", colon] of json.matchAll(TOKEN)) {
    if (token === "\n") line++;
    else if (token === "}" || token === "]") open.pop();
    else if (colon) {
      name = JSON.parse(quoted);
      line += colon.split("\n").length - 1;
    } else {
      const { parts } = open.at(-1) as JsonOutline;
      const key = name ?? `${parts.size}`;
      if (parts.has(key)) throw new Failure(`${file}:${line}: "${key}" is given twice. Keep one of them.`);
      const value: JsonOutline = { line, parts: new Map() };
      parts.set(key, value);
      if (token === "{" || token === "[") open.push(value);
      name = undefined;
    }
  }
  return root.parts.get("0") as JsonOutline;
}
