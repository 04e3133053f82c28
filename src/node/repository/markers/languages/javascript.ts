import { argumentsAt, bracedBlocksAround, type Excerpt, statementBefore } from "../blocks.ts";
import { fixedValueOf, whenAlways } from "../conditions.ts";
import { type CodeFile, type Language, lexedAs, type MarkerRule } from "../language.ts";

/** A function that declares a test or suite, with any modifiers: `it`, `test.concurrent`, `Deno.test`. */
const DECLARER = String.raw`(?<![\w$.])(?:it|test|describe|suite|context|specify|Deno\.test|t\.test)(?:\s*\.\s*\w+){0,4}?`;
const DECLARES_TESTS = new RegExp(String.raw`${DECLARER}\s*\(\s*"_*"\s*,`);
const DECLARES_TESTS_OR_HOOK = new RegExp(String.raw`(?:${DECLARER}|\bbefore(?:Each)?)\s*\(`);
const FUNCTION = /^(?:async\b|function\b|\w+\s*=>|\([^)]*\)[^=]*=>)/;
const SKIP = "skip|todo|fixme|ignore";

function holdsTests(file: CodeFile): boolean {
  return file.isTest || DECLARES_TESTS.test(file.code);
}

/** A call that takes a title and a function is treated as declaring a test, whatever its name. */
function isTitleAndBody([title, ...rest]: readonly Excerpt[]): boolean {
  return title?.code.startsWith('"') === true && rest.some(({ code }) => FUNCTION.test(code));
}

/** `it.skip(…)`, `it.skip.each(…)`, `it["skip"](…)` and `const later = it.skip`, under any name for `it`. */
function modifier(sort: MarkerRule["sort"], names: string): MarkerRule {
  const isName = new RegExp(`^(?:${names})$`);
  return {
    sort,
    pattern: new RegExp(
      String.raw`(?:(${DECLARER})\s*)?(?:(?:\??\.\s*|(?<![\w$]))(?:${names})\b|\[\s*("_*")\s*\])`,
      "dg",
    ),
    count(file, end, { 1: declarer, indices, index }): boolean {
      const quoted = indices?.[2];
      if (quoted && !isName.test(file.text.slice(quoted[0] + 1, quoted[1] - 1))) return false;
      if (!holdsTests(file)) return false;
      const given = argumentsAt(file, end);
      if (!declarer) return isTitleAndBody(given ?? []);
      if (!given)
        return (
          /^\s*\.\s*(?:each|for|concurrent)\b/.test(file.code.slice(end, end + 80)) ||
          statementBefore(file, index).endsWith("=")
        );
      const [first, second] = given;
      // Playwright takes a condition where others take a title.
      const isCondition = first && (!second || second.code.startsWith('"'));
      return !isCondition || isUnconditional(first, file);
    },
  };
}

/**
 * Whether a skip's argument is a reason or an always-true condition. A number means an iterator's `skip(2)`.
 */
function isUnconditional({ code }: Excerpt, file: CodeFile): boolean {
  return !/^\d/.test(code) && fixedValueOf(code, file) === true;
}

/** `test("title", { skip: true }, …)`. */
function option(sort: MarkerRule["sort"], names: string): MarkerRule {
  const isName = new RegExp(String.raw`^["']?(${names})["']?\s*(?::|$)`);
  return {
    sort,
    pattern: new RegExp(String.raw`(${DECLARER})(?=\s*\()|(?<![\w$.])[\w$]+(?=\(\s*"_*"\s*,\s*\{)`, "g"),
    count(file, end, [, declarer]): boolean {
      const given = argumentsAt(file, end) ?? [];
      if (!holdsTests(file) || !(declarer || isTitleAndBody(given))) return false;
      return given
        .flatMap((argument) => fieldsOf(argument, file))
        .some(({ code, text }) => isName.test(text) && fixedValueOf(code.replace(/^[^:]*:/, ""), file));
    },
  };
}

/** The fields of an argument that is an object literal, or a `const` that holds one. */
function fieldsOf({ code, at }: Excerpt, file: CodeFile): Excerpt[] {
  if (code.startsWith("{")) return argumentsAt(file, at) ?? [];
  const declared = /^\w+$/.test(code) && new RegExp(String.raw`\bconst ${code}\s*=(?=\s*\{)`).exec(file.code);
  return (declared && argumentsAt(file, declared.index + declared[0].length)) || [];
}

/** A skip from inside a test: `this.skip()`, or `t.skip()` or `skip()` through the test's parameter. */
const SKIP_FROM_INSIDE: MarkerRule = {
  sort: "skip",
  pattern: /(?<![\w$.])(?:(\w+)\s*\.\s*(?:skip|todo)|skip)(?=\s*\()/g,
  count(file, end, { 1: receiver = "skip", index }): boolean {
    const given = argumentsAt(file, end) ?? [];
    const parameter = new RegExp(String.raw`${DECLARER}\s*\(.*\b${receiver}\b[^"]*$`, "s");
    const heads = [statementBefore(file, index), ...file.blocksAround(file, index).map(({ head }) => head)];
    const isTheTest = heads.some((head) =>
      (receiver === "this" ? DECLARES_TESTS_OR_HOOK : parameter).test(head),
    );
    return isTheTest && !isTitleAndBody(given) && (!given[0] || isUnconditional(given[0], file));
  },
};

export const javascript: Language = {
  grammars: {
    ...lexedAs("javascript", "js jsx mjs cjs"),
    ...lexedAs("typescript", "ts tsx mts cts vue svelte astro"),
  },
  blocksAround: bracedBlocksAround,
  rules: [
    modifier("skip", SKIP),
    modifier("focus", "only"),
    modifier("expected_failure", "fails|failing|fail|expectFailure"),
    option("skip", SKIP),
    option("focus", "only"),
    option("expected_failure", "fails|expectFailure"),
    { sort: "skip", pattern: /\.\s*skipIf\b/g, count: whenAlways(true) },
    { sort: "skip", pattern: /\.\s*runIf\b/g, count: whenAlways(false) },
    {
      sort: "skip",
      pattern: /(?<![\w$.])x(?:it|test|describe|context|specify)(?:\.each\b|\s*\(\s*"_*"\s*[,)])/g,
    },
    {
      sort: "focus",
      pattern:
        /(?<![\w$.])f(?:it|describe)(?:\.each\b|\s*\(\s*"_*"\s*,\s*(?:async\b|function\b|\w*\s*=>|\(\w*\)\s*=>))/g,
    },
    // TSTyche can skip one assertion, or focus on it.
    { sort: "skip", pattern: /(?<![\w$.])expect\.skip\b/g },
    { sort: "focus", pattern: /(?<![\w$.])expect\.only\b/g },
    // Mocha takes a test with no body for one that is pending.
    { sort: "skip", pattern: /^[ \t]*it\(\s*"_*"\s*\)/gm, count: holdsTests },
    SKIP_FROM_INSIDE,
  ],
};
