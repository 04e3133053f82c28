import { hasHan, setOf } from "../../../core/lib/text.ts";
import type { Spec, SpecItem } from "../spec.ts";
import type { Citations } from "./citations.ts";
import { ByCriterion, type Cited } from "./cited.ts";
import type { ProjectTest } from "./project-tests.ts";
import { tokensOf } from "./tokens.ts";

const MOST_SUGGESTIONS = 3;
/** A word in more test names than this is ignored: it distinguishes nothing, and makes ranking quadratic. */
const MOST_TESTS_PER_WORD = 100;
const COMMENTS = /\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|(?:\/\/|#).*/g;
const STOP_WORDS =
  setOf(`the and for with that this when then given from into not are has have can its their must shall should
  test tests system user users`);

/** Tests that may be about a criterion. Only a person or a run can say whether one is. */
export class Suggestions {
  readonly #bare: ByCriterion<ProjectTest>;
  readonly #commented = new ByCriterion<ProjectTest>();
  readonly #byWord = new Map<string, ProjectTest[]>();

  constructor(tests: readonly ProjectTest[], citations: Citations, { bare }: Cited<ProjectTest>) {
    this.#bare = bare;
    for (const test of tests) {
      for (const comment of test.source.match(COMMENTS) ?? []) {
        for (const { spec, id } of citations.inComment(comment, test.file))
          this.#commented.add(spec, id, test);
      }
      for (const word of test.isSuite ? [] : stemsOf(test.name)) {
        if (!this.#byWord.has(word)) this.#byWord.set(word, []);
        this.#byWord.get(word)?.push(test);
      }
    }
  }

  /**
   * Best first: tests that cite the criterion in a comment, then by id alone, then tests with similar names.
   */
  for(spec: Spec, { id, text }: SpecItem): ProjectTest[] {
    const ranked = [...this.#commented.get(spec, id), ...this.#bare.get(spec, id), ...this.#similarTo(text)];
    return [...new Set(ranked)].slice(0, MOST_SUGGESTIONS);
  }

  /** Tests whose names share at least two words with `text`. Rarer words rank higher. */
  #similarTo(text: string): ProjectTest[] {
    const shared = new Map<ProjectTest, { words: number; weight: number }>();
    for (const word of stemsOf(text)) {
      const tests = this.#byWord.get(word) ?? [];
      for (const test of tests.length > MOST_TESTS_PER_WORD ? [] : tests) {
        const { words = 0, weight = 0 } = shared.get(test) ?? {};
        shared.set(test, { words: words + 1, weight: weight + 1 / Math.sqrt(tests.length) });
      }
    }
    const similar = [...shared].filter(([, { words }]) => words > 1);
    return similar.sort(([, a], [, b]) => b.weight - a.weight).map(([test]) => test);
  }
}

/** "expires" and "expired" are one word. A Chinese word is taken to be two characters. */
function stemsOf(words: string): Set<string> {
  const tokens = tokensOf(words).map(({ word }) => word);
  const joined = tokens.map((word, at) => (hasHan(word) ? word + (tokens[at + 1] ?? "") : word));
  const significant = joined.filter((word) => word.length > (hasHan(word) ? 1 : 2) && !STOP_WORDS.has(word));
  return new Set(significant.map((word) => word.replace(/(?<=...)(?:ing|ed|es|e|s)$/, "")));
}
