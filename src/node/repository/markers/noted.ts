// Markers that are most often honest, so a pass only notes them.
import type { CodeFile } from "./language.ts";
import { commentsWith, offsetsOf } from "./offsets.ts";
import { suppressionsIn } from "./suppressions.ts";
import { unfinishedIn } from "./unfinished.ts";

export const TODO = /\b(?:TODO|FIXME|XXX)\b|^\W*(?:[Tt]odo|[Ff]ixme)\b/;
/** A directive that hides code from coverage or a formatter. */
const EXEMPTION =
  /\b(?:istanbul|[cv]8|node:coverage|coverage)[ :](?:ignore|disable)|\bpragma:? ?no ?(?:cover|branch)|:nocov:|\b(?:prettier|dprint|fmt)-ignore(?!-end)|biome-ignore format|\b(?:fmt|yapf|isort|clang-format)[: ] ?(?:off|skip|disable|split)|COVR?_EXCL_(?:LINE|START|BR)|@codeCoverageIgnore(?!End)/i;
/** It may tighten a rule as well as loosen one, or declare a global that does exist. */
const LINT_SETTING =
  /^\/\*\s*(?:globals?|exported|eslint(?:-env)?|js[hl]int)\s+["']?[\w$@/-]+["']?\s*(?:[,:]|\*\/)|^#\s*(?:mypy|pyright):/;
const ADDRESSEE = /^\/\/\s*@([a-z]+)\s/;
const TYPESCRIPT = /\.[cm]?tsx?$/;
const ANY_TYPE = /(?<=(?:[:<|]|\bas) ?)any\b(?![.(])/g;
/** `dict[str, Any]` and `*args: Any` are too common to note. */
const PYTHON_ANY = /(?<=(?:(?<!\*\w+):|->|\bcast\() ?(?:\w+\.)?)Any\b/g;
const JSDOC_ANY = /@(?:type|param|returns?) \{(?:any|\*)\}/g;
/** As Mocha, Jest, Vitest and pytest's plugins ask for it. Runners report only the try that passed. */
const RETRY =
  /\.(?:retries|retryTimes)\((?!0?\))|@(?:pytest\.mark\.)?flaky\b|\b(?:it|test|describe)\(\s*"_*"\s*,\s*\{[^{}]{0,200}\bretry\b/g;
/** Ends the process as a success, whatever has failed or is still to run. */
const CLEAN_EXIT = /(?:\b|_)[eE]xit\(0\)|\b(?:process|sys)\.exit\(\)|\bprocess\.exitCode ?= ?0\b/g;
const IGNORED_WARNINGS = /\b(?:filterwarnings|simplefilter)\(\s*(?:action=)?["']ignore/g;
const SKIPPED_EXAMPLE = /#\s*doctest:[^\n#]*\+SKIP/g;

/** For each sort, the offsets at which a file has one. */
const FINDERS = {
  todo: (_, file) => commentsWith((comment) => TODO.test(comment), file),
  unfinished: (path, file) => (path.endsWith(".pyi") ? [] : unfinishedIn(file)),
  exemption: (_, file) =>
    commentsWith((comment) => isExemption(comment) || addressesImport(comment, file), file),
  untyped: (path, file) => (file.isTest ? [] : untypedIn(path, file)),
  retry: (_, { isTest, code }) => (isTest ? offsetsOf(RETRY, code) : []),
  clean_exit: (_, { isTest, code }) => (isTest ? offsetsOf(CLEAN_EXIT, code) : []),
  ignored_warnings: (_, { isTest, code, text }) =>
    isTest ? [] : offsetsOf(IGNORED_WARNINGS, text).filter((at) => code[at] === text[at]),
  skipped_example: (path, { text }) => (path.endsWith(".py") ? offsetsOf(SKIPPED_EXAMPLE, text) : []),
} satisfies Record<string, (path: string, file: CodeFile) => number[]>;

/** A skip under a condition that can vary. It has no finder here, since each language's rules for skips find it. */
export const CONDITIONAL_SKIP = "conditional_skip";

export type NotedSort = keyof typeof FINDERS | typeof CONDITIONAL_SKIP;

export function isNoted(sort: string): sort is NotedSort {
  return sort in FINDERS || sort === CONDITIONAL_SKIP;
}

export function notedIn(path: string, file: CodeFile): { sort: NotedSort; at: number }[] {
  return (Object.keys(FINDERS) as (keyof typeof FINDERS)[]).flatMap((sort) =>
    FINDERS[sort](path, file).map((at) => ({ sort, at })),
  );
}

function untypedIn(path: string, file: CodeFile): number[] {
  if (TYPESCRIPT.test(path)) return offsetsOf(ANY_TYPE, file.code);
  if (path.endsWith(".py")) return offsetsOf(PYTHON_ANY, file.code);
  return file.comments.flatMap(({ at, text }) => offsetsOf(JSDOC_ANY, text).map((offset) => at + offset));
}

/** A line such as `// @runner skip` speaks to the package that the test imports, whatever it may say. */
function addressesImport(comment: string, { isTest, text }: CodeFile): boolean {
  const name = isTest && ADDRESSEE.exec(comment)?.[1];
  return Boolean(name) && ['"', "'"].some((quote) => text.includes(`from ${quote}${name}${quote}`));
}

function isExemption(comment: string): boolean {
  return EXEMPTION.test(comment) || (LINT_SETTING.test(comment) && suppressionsIn(comment).length === 0);
}
