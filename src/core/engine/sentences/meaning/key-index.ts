import type { JsonObject } from "../../../lib/json.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { keysOf } from "../../evidence/keys.ts";
import { LIMITS } from "../../limits.ts";
import { wordsOf } from "../words/terms.ts";

const EXTENSION =
  /\.(?:md|mdx|markdown|rst|adoc|txt|log|out|json|jsonl|ya?ml|toml|ini|xml|csv|tsv|tap|info|lcov|html?|css|pdf|docx?|xlsx?|png|jpe?g|gif|svg|webp|mp4|zip|[cm]?[jt]sx?|py|go|rs|java|rb|sh|sql|patch|diff)$/i;
const KEY_COST = 100;
const CHARACTER_COST = 5;
/** How many hashes are compared in one unit of the budget. */
const HASHES_PER_UNIT = 5;

/** A word or key, normalized to ignore case, separators and plurals. */
export interface Spelling {
  folded: string;
  /** `folded` without the file extension, if there is one. */
  stem?: string;
}

export interface KeyIndex {
  keysSpelt(folded: string): string[];
}

export function spellingOf(word: string): Spelling {
  const stem = stemOf(word);
  return { folded: fold(word), stem: stem === word ? undefined : fold(stem) };
}

export function stemOf(key: string): string {
  return key.includes(".") ? key.replace(EXTENSION, "") : key;
}

/**
 * Indexes an object's keys by spelling. Stores only hashes: 500,000 strings would not fit in a Worker's
 * memory.
 */
export function indexOf(holder: JsonObject, { budget }: Evidence): KeyIndex {
  const keys = keysOf(holder);
  budget.spend(keys.reduce((cost, key) => cost + KEY_COST + CHARACTER_COST * key.length, 0));
  const hashes = new Int32Array(2 * keys.length);
  keys.forEach((key, at) => {
    if (key.length > LIMITS.pathCharacters) return;
    const { folded, stem } = spellingOf(key);
    hashes[2 * at] = hashOf(folded);
    if (stem !== undefined) hashes[2 * at + 1] = hashOf(stem);
  });
  return {
    keysSpelt(folded: string): string[] {
      if (!folded) return [];
      budget.spend(hashes.length / HASHES_PER_UNIT);
      const [hash, found] = [hashOf(folded), [] as string[]];
      for (let at = hashes.indexOf(hash); at >= 0; at = hashes.indexOf(hash, at + 1)) {
        const key = keys[at >> 1] as string;
        budget.spend(KEY_COST + CHARACTER_COST * key.length);
        if (spellingOf(key)[at % 2 === 0 ? "folded" : "stem"] === folded) found.push(key);
      }
      return found;
    },
  };
}

function fold(name: string): string {
  return wordsOf(name).join("");
}

/** Never 0, which marks an empty slot in the index. */
function hashOf(spelling: string): number {
  let hash = 0;
  for (let at = 0; at < spelling.length; at++) hash = (Math.imul(hash, 31) + spelling.charCodeAt(at)) | 0;
  return hash || 1;
}
