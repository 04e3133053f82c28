import { setOf } from "../../../core/lib/text.ts";
import type { Spec } from "../spec.ts";
import { isNumber, type NameToken, Phrases, type TokenMatch, tokensOf } from "./tokens.ts";

/** The parts of a test that can cite a criterion. */
export interface NamedTest {
  /** The full name, including its suites. */
  name: string;
  file?: string;
}

interface CriterionRef {
  spec: Spec;
  id: string;
}

/** A criterion whose id appears in a test's name. */
export interface Citation extends CriterionRef {
  /**
   * The test gives the id but no spec name. Such a citation counts only if the change added or edited the
   * test.
   */
  isBare: boolean;
}

/** The criteria that share one id, keyed by spec name. */
type CriteriaBySpec = Map<string, CriterionRef[]>;

/** An occurrence of an id in a test's name or a comment. */
interface Mention extends TokenMatch<CriteriaBySpec> {
  /** The spec name directly before the id, as "auth" in "auth FR-001". */
  qualifier?: string;
  /** The qualifier if there is one, or else every spec named elsewhere in the test's name or file path. */
  named: string[];
}

/** Words after which a plain number is an id, as in "Requirement 2.3". */
const ID_PREFIXES = setOf("ac req requirement requirements criterion criteria task feature story");
/** What runners put before a scenario's title. */
const BEFORE_TITLE = setOf("test scenario outline");
/** What runners put between a suite's name and a test's. */
const SUITE_END = /[>›/]|::/;

/** Finds the criteria that a test's name cites, at a cost that depends only on that name. */
export class Citations {
  readonly #ids = new Phrases<CriteriaBySpec>();
  readonly #names = new Phrases<string>();
  readonly #namesInFile = new Map<string, string[]>();

  /** `otherNames` lists specs that aren't being checked. A test that names one is citing that spec's ids. */
  constructor(specs: readonly Spec[], otherNames: readonly string[] = []) {
    for (const spec of specs) {
      const key = this.#names.at(spec.name, () => spec.name);
      for (const id of new Set(spec.ids)) {
        const bySpec = this.#ids.at(id, () => new Map());
        bySpec.set(key, [...(bySpec.get(key) ?? []), { spec, id }]);
      }
    }
    for (const name of otherNames) this.#names.at(name, () => name);
  }

  in({ name, file }: NamedTest): Citation[] {
    const tokens = tokensOf(name);
    return this.#mentionsIn(tokens, file).flatMap((mention) =>
      looksLikeId(tokens, mention)
        ? resolveCitations(mention.value, mention.named, isWholeName(tokens, mention))
        : [],
    );
  }

  /** The criteria that a comment may cite. Looser than `in`, since the result is only a suggestion. */
  inComment(comment: string, file: string): CriterionRef[] {
    const tokens = tokensOf(comment);
    return this.#mentionsIn(tokens, file)
      .filter((mention) => mention.end - mention.start > 1 || looksLikeId(tokens, mention))
      .flatMap(({ value, qualifier }) =>
        qualifier ? (value.get(qualifier) ?? []) : [...value.values()].flat(),
      );
  }

  #mentionsIn(tokens: readonly NameToken[], file: string | undefined): Mention[] {
    const names = this.#names.findIn(tokens);
    return this.#ids.findIn(tokens).flatMap((id) => {
      // The 11 in "task-11 #2" is part of the spec's name, and a word in a scenario's title names no spec.
      if (names.some((name) => isWithin(id, name) && !isWithin(name, id))) return [];
      const apart = names.filter(({ start, end }) => end <= id.start || start >= id.end);
      const qualifier = apart.find(({ end }) => end === id.start)?.value;
      const named = qualifier
        ? [qualifier]
        : [...new Set([...apart.map(({ value }) => value), ...this.#namesIn(file)])];
      const mention = { ...id, qualifier, named };
      return isPartOfLongerNumber(tokens, mention) ? [] : mention;
    });
  }

  #namesIn(file = ""): string[] {
    const known = this.#namesInFile.get(file) ?? this.#names.findIn(tokensOf(file)).map(({ value }) => value);
    this.#namesInFile.set(file, known);
    return known;
  }
}

function resolveCitations(bySpec: CriteriaBySpec, named: readonly string[], isWhole: boolean): Citation[] {
  const own = named.flatMap((name) => bySpec.get(name) ?? []);
  if (own.length > 0) return own.map((ref) => ({ ...ref, isBare: false }));
  if (bySpec.size > 1) return [];
  const [only = []] = bySpec.values();
  // Gherkin runners name a test by the scenario's title alone, so the spec's name can't be required.
  const titled = only.filter(({ spec }) => isWhole && spec.format?.namesTestsByTitle);
  if (titled.length > 0) return titled.map((ref) => ({ ...ref, isBare: false }));
  return named.length > 0 ? [] : only.map((ref) => ({ ...ref, isBare: true }));
}

function isWithin(inner: TokenMatch<unknown>, outer: TokenMatch<unknown>): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Neither "FR-1.2" nor `task_4_1` cites its first number alone, and "1.2.3" doesn't cite 2.3. */
function isPartOfLongerNumber(tokens: readonly NameToken[], { start, end, qualifier }: Mention): boolean {
  const joiner = isNumber(tokens[start]) ? /^[._]$/ : /^\.$/;
  const joins = (at: number): boolean =>
    isNumber(tokens[at - 1]) && isNumber(tokens[at]) && joiner.test(`${tokens[at]?.gap}`);
  return joins(end) || (!qualifier && joins(start));
}

/** Test names are full of numbers, so a numeric id needs a cue: "#2", "Requirement 2" or "(2.3)". */
function looksLikeId(tokens: readonly NameToken[], { start, end, qualifier }: Mention): boolean {
  if (qualifier || !tokens.slice(start, end).every(isNumber)) return true;
  const { gap } = tokens[start] as NameToken;
  if (gap.endsWith("#") || ID_PREFIXES.has(`${tokens[start - 1]?.word}`)) return true;
  return end - start > 1 && (startsName(tokens, start) || gap.endsWith("("));
}

function startsName(tokens: readonly NameToken[], at: number): boolean {
  return at === 0 || SUITE_END.test(`${tokens[at]?.gap}`) || BEFORE_TITLE.has(`${tokens[at - 1]?.word}`);
}

/** Whether the id is the test's entire name, ignoring suites before it and an outline's example after it. */
function isWholeName(tokens: readonly NameToken[], { start, end }: Mention): boolean {
  const next = tokens[end];
  return startsName(tokens, start) && (!next || /[[(#]|--/.test(next.gap) || SUITE_END.test(next.gap));
}
