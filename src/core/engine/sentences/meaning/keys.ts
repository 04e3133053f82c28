import { isJsonObject, type Json, ownValue } from "../../../lib/json.ts";
import { cut, type Text, text } from "../../../lib/text.ts";
import { type Evidence, isJsonPath } from "../../evidence/evidence.ts";
import { selectPath } from "../../evidence/path.ts";
import { withTopLevelKeys } from "../../kinds/matches.ts";
import type { Name } from "../syntax/names.ts";
import { blocked, type Fields, type Part } from "./draft.ts";
import { indexOf, type KeyIndex, type Spelling, spellingOf, stemOf } from "./key-index.ts";

export interface Key {
  path: string;
  /** Undefined where nothing was sent, and for a JSONPath, which the check follows itself. */
  value?: Json;
  /** Every path that matches, if the name is ambiguous. */
  rivals?: string[];
}

const STEP_COST = 20;

/** The key that a name resolves to or, if it plainly names a thing, the key that ought to be sent. */
export function keyOf(name: Name, evidence: Evidence): Key | undefined {
  return findKey(name, evidence) ?? (name.isNoun ? { path: name.text } : undefined);
}

/**
 * Resolves a name to a key: exactly, then ignoring case, separators, plurals and file extensions, then as a
 * nested path.
 */
export function findKey(name: Name, evidence: Evidence): Key | undefined {
  // Many rules look up the same name. The cache lives on the evidence, since a `Name` is reused across calls.
  const found = evidence.once(newKeyCache, null);
  if (!found.has(name)) found.set(name, resolve(name, evidence));
  return found.get(name);
}

function newKeyCache(): Map<Name, Key | undefined> {
  return new Map();
}

function resolve(name: Name, evidence: Evidence): Key | undefined {
  const path = name.text;
  if (isJsonPath(path)) return { path };
  // People often prefix a key with `evidence.`, the request field that holds it.
  for (const each of new Set([path, path.replace(/^evidence\./, "")])) {
    const value = valueAtExactPath(each, evidence);
    if (value !== undefined) return { path: each, value };
  }
  const words = path.includes(".") ? name.pieces.flatMap(steps) : name.pieces;
  return (
    (words.join("") === path.replaceAll(" ", "") ? undefined : findWords([path], evidence)) ??
    findWords(words, evidence)
  );
}

export function findWords(words: readonly string[], evidence: Evidence): Key | undefined {
  const [first, ...others] = search(words.map(spellingOf), evidence.root, evidence);
  return first && others.length > 0
    ? { path: first.path, rivals: [first, ...others].map((key) => key.path) }
    : first;
}

/** The name if it resolves to a key, or else the name without a word such as "file" or "field". */
export function resolveName(name: Name, evidence: Evidence): Name {
  const { core } = name;
  return core === name || findKey(name, evidence) ? name : core;
}

function valueAtExactPath(path: string, evidence: Evidence): Json | undefined {
  const own = isJsonObject(evidence.root) ? ownValue(evidence.root, path) : undefined;
  if (own !== undefined || path.includes(" ") || !/[.[]/.test(path)) return own;
  const selection = selectPath(path, evidence);
  return selection.found ? selection.values[0] : undefined;
}

function steps(piece: string): string[] {
  return !piece.includes(".") || stemOf(piece) !== piece
    ? [piece]
    : piece.split(/(?<!\d)\.|\.(?!\d)/).filter(Boolean);
}

/** Matches the longest run of leading words to a key, and looks the rest up inside that key's value. */
function search(words: readonly Spelling[], from: Json, evidence: Evidence): Key[] {
  const holder = evidence.open(from);
  const folded = words.map((word) => word.folded);
  if (Array.isArray(holder) && folded.join() === "length") return [{ path: "length", value: holder.length }];
  if (!isJsonObject(holder)) return [];
  const index = evidence.once(indexOf, holder);
  for (let taken = words.length; taken > 0; taken--) {
    evidence.budget.spend(STEP_COST * taken);
    const found: Key[] = [];
    for (const key of keysLike(folded.slice(0, taken - 1).join(""), words[taken - 1] as Spelling, index)) {
      const value = holder[key] as Json;
      if (taken === words.length) found.push({ path: key, value });
      else
        for (const inner of search(words.slice(taken), value, evidence))
          found.push({ ...inner, path: `${key}.${inner.path}` });
    }
    if (found.length > 0) return found;
  }
  return [];
}

function keysLike(start: string, { folded, stem }: Spelling, index: KeyIndex): string[] {
  const whole = index.keysSpelt(start + folded);
  if (whole.length > 0 || stem === undefined) return whole;
  // "config.json" may be the key `config`, but it is not `config.yaml`.
  return index.keysSpelt(start + stem).filter((key) => stemOf(key) === key);
}

/** Drafts a check on a key. It is blocked if the key is ambiguous. */
export function checkOnKey({ path, value, rivals }: Key, { type, ...fields }: Fields): Part {
  const part = { fields: { type, path, ...fields }, isGuess: value === undefined && !rivals };
  if (!rivals) return part;
  const named = rivals.slice(0, 5).map((rival) => cut(rival, 50));
  const missing = text(`More than one key fits: ${named.join(", ")}`, `有多个键符合：${named.join("、")}`);
  return blocked(part, { code: "ambiguous_key", missing });
}

/** A blocked check for evidence that is missing. `next` says what to send. */
export function missingEvidence(fields: Fields, what: Text, next: Text, evidence: Evidence): Part {
  const missing = withTopLevelKeys(text(`The evidence has no ${what.en}`, `证据中没有${what.zh}`), evidence);
  return blocked({ fields, isGuess: true }, { code: "key_missing", missing, next });
}
