// Finds one test, or one suite, by what a person would call it.
import { ITEM_CODES } from "../../../codes/catalogue.ts";
import { cut, joinTexts, text } from "../../../lib/text.ts";
import type { Budget } from "../../budget.ts";
import type { Reason } from "../../finding.ts";
import { fullName, type TestCase } from "./tally.ts";

/** By a whole title, suite or file, or by whole words anywhere in a name. */
export const MATCHES = ["title", "words"] as const;
export type TitleMatch = (typeof MATCHES)[number];

/** The separator in a normalized full name. It is one character, so swapping in a joiner keeps offsets. */
const BREAK = "\n";
const BREAKS = / > | › |::/g;
const JOINERS = [" ", ".", "#", "/"];
/** `[1-2]` in pytest, and `(String)[1]` in JUnit. After a space, brackets are part of a title. */
const PARAMETERS = /(?<=[^\s])(?:\[.*|\(.*)[\])]$|#\d\d$/s;
const WORD_CHARACTER = /(?!\p{sc=Han})[\p{L}\p{N}_-]/u;
const CASE_COST = 30;
const SHOWN_TESTS = 4;

/** One place where the wanted text stands in a full name. */
interface Occurrence {
  name: string;
  start: number;
  end: number;
}

export function testsMatching(
  cases: readonly TestCase[],
  wanted: string,
  match: TitleMatch,
  budget: Budget,
): TestCase[] {
  const sought = wanted.replace(BREAKS, BREAK);
  const joiners = [BREAK, ...JOINERS.filter((joiner) => sought.includes(joiner))];
  const where = (fits: (occurrence: Occurrence) => boolean): TestCase[] =>
    cases.filter((test) => {
      const name = fullName(test).replace(BREAKS, BREAK);
      budget.spend(joiners.length * (CASE_COST + name.length));
      return joiners.some((joiner) => {
        const spelt = name.replaceAll(BREAK, joiner);
        for (let start = spelt.indexOf(sought); start >= 0; start = spelt.indexOf(sought, start + 1)) {
          budget.spend(name.length);
          if (fits({ name, start, end: start + sought.length })) return true;
        }
        return false;
      });
    });
  if (match === "words") return where(isWholeWords);
  const titled = where((found) => startsPart(found) && endsTitle(found));
  return titled.length > 0 ? titled : where((found) => startsPart(found) && endsPart(found));
}

function isWholeWords({ name, start, end }: Occurrence): boolean {
  const joins = (at: number): boolean =>
    WORD_CHARACTER.test(name.charAt(at - 1)) && WORD_CHARACTER.test(name.charAt(at));
  return !joins(start) && !joins(end) && !/^\.\d/.test(name.slice(end));
}

function startsPart({ name, start }: Occurrence): boolean {
  return start === 0 || isJoiner(name, start - 1);
}

function endsPart({ name, end }: Occurrence): boolean {
  return isJoiner(name, end);
}

function endsTitle({ name, end }: Occurrence): boolean {
  // Go appends a subtest's name to its parent's, as in `TestAdd/negative`.
  const hasCases = name[end] === "/" && isJoiner(name, end) && !name.includes(BREAK, end);
  return end === name.length || end === name.search(PARAMETERS) || hasCases;
}

/** `.`, `#` and `/` are separators in a name like `Cart.adds`, but not in a sentence or a number. */
function isJoiner(name: string, at: number): boolean {
  if (name[at] === BREAK) return true;
  const before = name.slice(name.lastIndexOf(BREAK, at) + 1, at);
  return /^(?:[#/]|\.\D)/.test(name.slice(at, at + 2)) && !/[\s[(]/.test(before);
}

/** The reason to report if the words match several different tests. */
export function ambiguity(tests: readonly TestCase[], words: string): Reason | undefined {
  const names = [...new Set(tests.map((test) => fullName(test).replace(PARAMETERS, "")))];
  if (names.length < 2) return undefined;
  const shown = names.slice(0, SHOWN_TESTS).map((name) => cut(name, 120));
  const listed = [...shown, ...(names.length > SHOWN_TESTS ? ["…"] : [])].join("; ");
  const wanted = cut(words, 60);
  return {
    code: "ambiguous_test",
    missing: text(
      `no test is titled "${wanted}", and ${names.length} have those words in their names`,
      `没有标题为“${wanted}”的测试，而有 ${names.length} 个测试的名称包含这些词`,
    ),
    next: joinTexts([text(`They are: ${listed}.`, `它们是：${listed}。`), ITEM_CODES.ambiguous_test.fix]),
    actual: listed,
  };
}
