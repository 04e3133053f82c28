import { existsSync, readFileSync } from "node:fs";
import { stringifyJson } from "../../core/lib/json.ts";

const LINE_WIDTH = 80;
const MANIFESTS = ["package.json", "deno.json", "composer.json"];
/** A key whose value is an array of strings or numbers, one to a line. */
const LIST_OF_VALUES = /^([ \t]*".*": )\[\n((?:[ \t]*["\d].*[^[{\n]\n)+)[ \t]*\]/gm;

/**
 * Formats JSON in the project's style, so that a file we write passes its lint. The indent comes from the
 * file's `earlier` text or else a manifest. A short array goes on one line, unless `earlier` split it.
 */
export function formatJson(value: unknown, earlier = ""): string {
  const examples = [earlier, ...MANIFESTS.filter(existsSync).map((path) => readFileSync(path, "utf8"))];
  const indent = /^[ \t]+(?=")/m.exec(examples.join("\n"))?.[0] ?? "  ";
  const lineEnd = earlier.includes("\r\n") ? "\r\n" : "\n";
  return `${stringifyJson(value, 1)}\n`
    .replace(/^ +/gm, (levels) => indent.repeat(levels.length))
    .replace(LIST_OF_VALUES, (list, opening, lines: string) => {
      const inline = `${opening}[${lines.trim().replace(/\n\s*/g, " ")}]`;
      return inline.length < LINE_WIDTH && !earlier.includes(list.replaceAll("\n", lineEnd)) ? inline : list;
    })
    .replaceAll("\n", lineEnd);
}
