import type { TiedTest } from "../../../core/engine/change/facts/ties.ts";
import {
  describeShowing,
  isProof,
  type ProofStrength,
  proofStrengthOf,
} from "../../../core/engine/change/proof.ts";
import type { Item } from "../../../core/engine/report.ts";
import { cut, type Lang, text } from "../../../core/lib/text.ts";
import { MANUAL, slugOf } from "../../specs/words.ts";
import type { SourcedCriterion } from "../criteria/written.ts";

const LONGEST_TITLE = 300;
const MOST_TESTS = 5;

/** What the command line knows of an item that comes from a spec. */
export interface SpecFields {
  /** The spec's name. */
  spec?: string;
  id?: string;
  text?: string;
  tests?: (Pick<TiedTest, "name" | "file" | "line"> & { shows: ProofStrength })[];
}

export interface Progress {
  proved: number;
  total: number;
  in_this_change: number;
}

export function specFieldsOf({ id, text, tests, inSpec }: SourcedCriterion, hasBase: boolean): SpecFields {
  if (id === undefined) return {};
  const shown = tests?.map((test) => ({
    name: test.name,
    file: test.file,
    line: test.line,
    shows: proofStrengthOf(test, hasBase),
  }));
  return { spec: inSpec?.spec.name, id, text, tests: shown };
}

/** Counts the specs' proved criteria. The total includes manual ones. Undefined if tests judge none. */
export function progressOf(
  items: readonly (Item & SpecFields)[],
  criteria: readonly SourcedCriterion[],
): Progress | undefined {
  if (!items.some(({ tests }) => tests)) return undefined;
  const proved = items.filter(({ id, met }) => id !== undefined && met);
  return {
    proved: proved.length,
    total: criteria.filter(({ id }) => id !== undefined).length,
    in_this_change: proved.filter(({ tests }) => tests?.some(({ shows }) => isProof(shows))).length,
  };
}

/** "ID  title". The id is left out if it is the title's slug, or a bare number on an item with no tests. */
export function titleOf({ id, text: words, tests }: SpecFields): string | undefined {
  if (id === undefined || words === undefined) return undefined;
  const title = cut(words.replace(MANUAL, "").trim(), LONGEST_TITLE);
  return id === slugOf(words) || (!tests && /^\d+$/.test(id)) ? title : `${id}  ${title}`;
}

/** The tests of a met criterion, with those that prove it first. */
export function proofLines({ tests = [] }: SpecFields, lang: Lang): string[] {
  const ranked = tests.toSorted((a, b) => Number(isProof(b.shows)) - Number(isProof(a.shows)));
  const lines = ranked
    .slice(0, MOST_TESTS)
    .map(({ name, shows }) => `"${name}": ${describeShowing(shows)[lang]}`);
  const more = tests.length - lines.length;
  return more > 0 ? [...lines, text(`and ${more} more`, `另有 ${more} 项`)[lang]] : lines;
}
