import { argumentsAt, bracedBlocksAround } from "../blocks.ts";
import { whenAlways } from "../conditions.ts";
import { type Language, lexedAs } from "../language.ts";

/** Java, Groovy, Kotlin and Scala. */
export const java: Language = {
  grammars: {
    ...lexedAs("java", "java groovy"),
    ...lexedAs("kotlin", "kt kts"),
    ...lexedAs("scala", "scala"),
  },
  blocksAround: bracedBlocksAround,
  rules: [
    {
      sort: "skip",
      pattern:
        /@(?:[\w.]+\.)?(?:Disabled|Ignore)\b|@Test\s*\([^)]*\benabled\s*=\s*false|\bAssumptions\.abort\(/g,
      count: ({ isTest }) => isTest,
    },
    { sort: "skip", pattern: /\bassumeTrue\b/g, count: whenAlways(false) },
    { sort: "skip", pattern: /\bassumeFalse\b/g, count: whenAlways(true) },
    {
      sort: "suppression",
      pattern: /@(?:[\w.]+[.:])?(?:Suppress(?:Warnings|FBWarnings|Lint)?|nowarn)\b/g,
      count: (file, end) =>
        argumentsAt(file, end)
          ?.map(({ code }) => code)
          .join()
          .match(/"_*"/g)?.length ?? 1,
    },
    { sort: "stub", pattern: /(?<![\w.])TODO\(|=\s*\?\?\?/g, count: ({ isTest }) => !isTest },
  ],
};
