import { argumentsAt } from "../blocks.ts";
import { fixedValueOf } from "../conditions.ts";
import { indentedBlocksAround } from "../indented-blocks.ts";
import { type CodeFile, type Language, lexedAs, type MarkerRule } from "../language.ts";

const MODULE = /\bimport\s+(?:pytest|unittest)\s+as\s+(\w+)/g;
const EVERY_NAME = "skip skipIf skipUnless expectedFailure xfail";
const IMPORTED = /\bfrom\s+(?:pytest|unittest)[\w.]*\s+import\s+(\([^)]*\)|.*)/g;

/** A pattern for uses of these pytest or unittest names, following the file's imports and aliases. */
function named(names: string): MarkerRule["pattern"] {
  return ({ code }) => {
    const modules = [
      "pytest",
      "unittest",
      String.raw`unittest\.case`,
      ...[...code.matchAll(MODULE)].map(([, alias]) => alias),
    ];
    const imports = [...code.matchAll(IMPORTED)]
      .map(([, list]) => (list?.trim() === "*" ? EVERY_NAME : list))
      .join();
    const alias = new RegExp(String.raw`\b(${names})\b(?:\s+as\s+(\w+))?`, "g");
    const bare = [...imports.matchAll(alias)].map(([, name, other]) => other ?? name);
    const dotted = String.raw`(?:[\w.]*\bmark|${modules.join("|")})\s*\.\s*(?:${names})\b(?!\.)`;
    const used = bare.map((name) => String.raw`(?<=@|raise )${name}\b|${name}(?=\()`);
    return new RegExp(String.raw`(?<![\w.]|except )(?:${[dotted, ...used].join("|")})`, "g");
  };
}

/** Whether the condition, if there is one, is always `value`. pytest also takes one written in a string. */
function isAlways(value: boolean, file: CodeFile, end: number): boolean {
  const condition = argumentsAt(file, end)?.find(({ code }) => !/^(?!condition\b)\w+\s*=(?!=)/.test(code));
  if (!condition) return value;
  const written = condition.text.replace(/^condition\s*=\s*/, "");
  const isQuoted = /^(?:condition\s*=\s*)?"_*"$/.test(condition.code);
  return (
    fixedValueOf(isQuoted ? written.slice(1, -1) : condition.code.slice(-written.length), file) === value
  );
}

export const python: Language = {
  grammars: lexedAs("python", "py pyi pyx"),
  blocksAround: indentedBlocksAround,
  rules: [
    { sort: "skip", pattern: named("skip") },
    { sort: "skip", pattern: /\.\s*skipTest(?=\()|\braise\s+[\w.]*(?:SkipTest|skip\.Exception)\b/g },
    { sort: "skip", pattern: named("skip[iI]f"), count: (file, end) => isAlways(true, file, end) },
    { sort: "skip", pattern: named("skipUnless"), count: (file, end) => isAlways(false, file, end) },
    { sort: "expected_failure", pattern: named("expectedFailure") },
    {
      sort: "expected_failure",
      pattern: named("xfail"),
      // The mark takes a condition first, and the function a reason.
      count: (file, end, [words]) => !words.includes("mark") || isAlways(true, file, end),
    },
    { sort: "suppression", pattern: /@(?:\w+\.)?no_type_check\b/g },
  ],
};
