import { argumentsAt, bracedBlocksAround } from "../blocks.ts";
import { type CodeFile, type Language, lexedAs } from "../language.ts";
import { isInTest } from "../stubs.ts";

/** What may come before an attribute's name without making it conditional. */
const ALWAYS = String.raw`\s*(?:cfg_attr\(\s*(?:all\(\)|not\(any\(\)\)|true|test)\s*,\s*)?`;
const ALLOW = String.raw`\s*\[\s*(?:cfg_attr\([^\]]*,\s*)?(?:allow|expect)(?=\s*\()`;

function lintsNamed(file: CodeFile, end: number): number {
  return argumentsAt(file, end)?.filter(({ code }) => !code.startsWith("reason")).length ?? 1;
}

export const rust: Language = {
  grammars: lexedAs("rust", "rs"),
  blocksAround: bracedBlocksAround,
  rules: [
    { sort: "skip", pattern: new RegExp(String.raw`#\s*\[${ALWAYS}ignore\b`, "g") },
    {
      sort: "skip",
      pattern:
        /#!?\s*\[\s*cfg\(\s*(?:all\(\s*test\s*,\s*)?(?:any\(\)|not\(all\(\)\)|false|FALSE|never)\s*\)/g,
    },
    { sort: "suppression", pattern: new RegExp(`#${ALLOW}`, "g"), count: lintsNamed },
    // On one item, `warn` serves to lift the crate's `deny`.
    { sort: "suppression", pattern: /#\s*\[\s*warn(?=\s*\()/g, count: lintsNamed },
    { sort: "file_suppression", pattern: new RegExp(`#!${ALLOW}`, "g"), count: lintsNamed },
    // Code that is compiled for all but the linter.
    { sort: "suppression", pattern: /#!?\s*\[\s*cfg\([^\]]*\bnot\(\s*clippy\b/g },
    { sort: "stub", pattern: /\btodo!/g, count: (file, end) => !isInTest(file, end) },
  ],
};
