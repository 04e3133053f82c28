import { AstBuilder, dialects, GherkinClassicTokenMatcher, Parser } from "@cucumber/gherkin";
import type { Feature, Rule, Scenario } from "@cucumber/messages";
import { Failure } from "../../system/failure.ts";
import type { ParsedSpec, SpecFile, SpecFormat, SpecItem } from "../spec.ts";
import { slugOf, withSteps } from "../words.ts";

export const gherkin: SpecFormat = {
  title: "Gherkin",
  namesTestsByTitle: true,
  read(file): ParsedSpec | undefined {
    const language = file.json ? undefined : languageOf(file.content);
    const feature = language && parse(file, language);
    return feature ? { items: itemsOf(feature, []) } : undefined;
  },
};

/** Infers the dialect from the Feature and Scenario keywords, since a file need not have `# language:`. */
function languageOf(content: string): string | undefined {
  const lines = content.split(/[\n\r]/).map((line) => line.trim());
  const first = lines.find((line) => /^[^#@]/.test(line)) ?? "";
  const startsWith = (line: string, keywords: readonly string[]): boolean =>
    keywords.some((keyword) => line.startsWith(`${keyword}:`));
  return ["en", ...Object.keys(dialects)].find((language) => {
    const { feature = [], scenario = [], scenarioOutline = [] } = dialects[language] ?? {};
    return (
      startsWith(first, feature) &&
      lines.some((line) => startsWith(line, scenario) || startsWith(line, scenarioOutline))
    );
  });
}

function parse({ content, file }: SpecFile, language: string): Feature | undefined {
  const parser = new Parser(new AstBuilder(() => ""), new GherkinClassicTokenMatcher(language));
  parser.stopAtFirstError = true;
  try {
    return parser.parse(content.replace(/\r\n?/g, "\n")).feature;
  } catch (error) {
    const { location, message } = error as Error & { location?: { line: number } };
    const cause = message.replace(/^\(.*?\): /, "").replace(/^expected: .*?, got/, "it can't hold");
    throw new Failure(`${file}:${location?.line ?? 1} is not valid Gherkin: ${cause}.`);
  }
}

function itemsOf(parent: Feature | Rule, above: string[]): SpecItem[] {
  const groups = [...above, parent.name, ...parent.tags.map(({ name }) => name)];
  return parent.children.flatMap((child) => {
    if ("rule" in child && child.rule) return itemsOf(child.rule, groups);
    return child.scenario ? itemOf(child.scenario, groups) : [];
  });
}

function itemOf({ name, keyword, steps, tags, examples, location }: Scenario, above: string[]): SpecItem {
  const text = name || keyword;
  const rows = examples.flatMap(({ tableBody }) =>
    tableBody.map(({ cells }) => cells.map(({ value }) => value).join(" | ")),
  );
  const allTags = [...tags, ...examples.flatMap((table) => table.tags)];
  return {
    id: slugOf(text),
    text,
    wording: withSteps(text, [...steps.map((step) => step.keyword + step.text), ...rows]),
    line: location.line,
    groups: [...above, ...allTags.map((tag) => tag.name)],
  };
}
