import { bracedBlocksAround } from "../blocks.ts";
import { type CodeFile, type Language, lexedAs } from "../language.ts";

export const NEVER_BUILT = /^\/\/(?:go:| \+)build (?:ignore|never|skip|disabled?)\s*$/m;

/** Matches `t.Skip(` only on a `*testing.T` or the like, since other types have a `Skip` method too. */
function skipCalls({ code }: CodeFile): RegExp {
  const names = [...code.matchAll(/\b(\w+) +\*?testing\.(?:T|B|F|TB)\b/g)].map(
    ([, name]) => String.raw`\b${name}`,
  );
  return new RegExp(
    String.raw`(?:${[String.raw`\bT\(\)`, ...new Set(names)].join("|")})\.Skip(?:f|Now)?\(`,
    "g",
  );
}

export const go: Language = {
  grammars: lexedAs("go", "go"),
  blocksAround: bracedBlocksAround,
  rules: [
    { sort: "skip", pattern: skipCalls },
    {
      sort: "skip",
      pattern: /^package\b/gm,
      count: ({ isTest, comments }) => isTest && comments.some(({ text }) => NEVER_BUILT.test(text)),
    },
    {
      sort: "skip",
      pattern: /\b[XP](?:It|Describe|Context|When|Entry)\(\s*"/g,
      count: ({ isTest }) => isTest,
    },
    { sort: "focus", pattern: /\bF(?:It|Describe|Context|When|Entry)\(\s*"/g, count: ({ isTest }) => isTest },
  ],
};
