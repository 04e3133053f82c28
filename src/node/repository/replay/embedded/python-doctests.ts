import { type EmbeddedTests, firstGroup, type SourceSpan } from "./embedded-tests.ts";

const STRING = String.raw`[rRuU]?(?:"""[\s\S]*?"""|'''[\s\S]*?''')`;
const DOCSTRING = String.raw`((?:\s*${STRING})?)`;
/** It takes the line's end along, so that it can be put back above code that has no docstring. */
const OF_MODULE = new RegExp(String.raw`^(?:#.*\r?\n)*((?:\s*${STRING}(?:[ \t]*\r?\n)?)?)`, "d");
const OF_DEFINITION = new RegExp(
  String.raw`^[ \t]*(?:async )?(?:def|class) \w+[\s\S]*?:(?=[ \t]*(?:#.*|\.\.\.|pass)?\r?$)${DOCSTRING}`,
  "dgm",
);
/** A prompt and the lines up to the next, which are the rest of the example and what it should print. */
const EXAMPLE = /(?<=^|"""|''')[ \t]*>>>.*(?:\r?\n[ \t]*(?!"""|'''|>>>)\S.*)*/gm;
const CLOSING_QUOTES = /(?:"""|''')\s*$/;

export const pythonDoctests: EmbeddedTests = {
  files: /\.py$/,
  find(source): SourceSpan[] {
    const ofModule = { key: "", ...firstGroup(OF_MODULE.exec(source) as RegExpExecArray) };
    let outer = "";
    const ofDefinitions = [...source.matchAll(OF_DEFINITION)].map((match) => {
      const [, indent, name = ""] = /^(\s*)(?:async )?\w+ (\w+)/.exec(match[0]) ?? [];
      if (!indent) outer = name;
      return { key: `${outer}.${name}`, ...firstGroup(match) };
    });
    return [ofModule, ...ofDefinitions.filter(({ start }) => start >= ofModule.end)];
  },
  examplesIn: (docstring) => docstring.match(EXAMPLE) ?? [],
};

/** The examples in these Python files, in a form that survives a move. */
export function examplesAmong(sources: readonly string[]): Set<string> {
  return new Set(sources.flatMap((source) => source.match(EXAMPLE)?.map(bare) ?? []));
}

/** New examples run in the old tests' process, and may leave state that makes one pass. */
export function withoutNewExamples(source: string, old: readonly ReadonlySet<string>[]): string {
  const keepIfOld = (example: string): string =>
    old.some((examples) => examples.has(bare(example))) ? example : (CLOSING_QUOTES.exec(example)?.[0] ?? "");
  let [kept, at] = ["", 0];
  for (const { start, end } of source.includes(">>>") ? pythonDoctests.find(source) : []) {
    kept += source.slice(at, start) + source.slice(start, end).replace(EXAMPLE, keepIfOld);
    at = end;
  }
  return kept + source.slice(at);
}

function bare(example: string): string {
  return example.replace(CLOSING_QUOTES, "").replace(/\s+/g, "");
}
