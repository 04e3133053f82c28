import { EN_TERMS } from "./en.ts";
import { PhraseTable } from "./phrase-table.ts";
import { simplified } from "./traditional.ts";
import { ZH_TERMS } from "./zh.ts";

const SYNONYMS = new PhraseTable<string>(EN_TERMS, ZH_TERMS);

/** Splits at separators and camelCase boundaries, but not inside `1.2`. Each Han character is a word. */
const BOUNDARY =
  /[\s_/:-]+|(?<!\d)\.|\.(?!\d)|(?<=[a-z])(?=[A-Z])|(?<=\d)(?=[A-Z][a-z])|(?=[\u4E00-\u9FFF])|(?<=[\u4E00-\u9FFF])/;

const ONE_WORD = /^(?:[a-z\d]+|[\u4E00-\u9FFF])$/;
const PLAIN_WORDS = /^[a-z\d _]+$/;

const IRREGULAR: ReadonlyMap<string, string> = new Map(
  Object.entries({
    alias: "alias",
    aliases: "alias",
    caches: "cache",
    causes: "cause",
    children: "child",
    cookies: "cookie",
    criteria: "criterion",
    https: "https",
    indices: "index",
    matrices: "matrix",
    movies: "movie",
    news: "news",
    people: "person",
    quizzes: "quiz",
  }),
);

/** The words of a name or key, in lower case and the singular. */
export function wordsOf(name: string): string[] {
  if (ONE_WORD.test(name)) return [singular(name)];
  if (PLAIN_WORDS.test(name)) return name.match(/[a-z\d]+/g)?.map(singular) ?? [];
  return name
    .normalize("NFKC")
    .split(BOUNDARY)
    .filter(Boolean)
    .map((word) => singular(word.toLowerCase()));
}

function singular(word: string): string {
  const irregular = IRREGULAR.get(word);
  if (irregular) return irregular;
  if (word.length <= 2 || !word.endsWith("s") || /(?:ss|[dsx]is|[ort]us)$/.test(word)) return word;
  if (word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  if (/(?:ly|the|gno)ses$/.test(word)) return `${word.slice(0, -2)}is`;
  return word.slice(0, /(?:ss|x|ch|sh|tus)es$/.test(word) ? -2 : -1);
}

/** The words of a name or key, with each synonym in either language replaced by its term. */
export function termsOf(name: string): string[] {
  const words = wordsOf(name);
  const forms = words.map(simplified);
  const terms: string[] = [];
  for (let at = 0; at < words.length; ) {
    const synonym = SYNONYMS.phrasesAt(forms, at)[0];
    if (synonym) terms.push(...synonym.label.split(" "));
    else terms.push(words[at] as string);
    at = synonym?.end ?? at + 1;
  }
  return terms;
}
