import { isJsonObject, type Json, ownValue } from "../../lib/json.ts";
import { MOST_CANDIDATES, type Nearest, nearest } from "../../lib/nearest.ts";
import type { Evidence, Selection } from "./evidence.ts";
import { keysOf } from "./keys.ts";
import { looksLikeJson } from "./values.ts";

const STEP_COST = 20;
const SPELLING_COST = 300;
/**
 * Syntax that only JSONPath has: a wildcard, a filter, a negative index, or quoting beyond one plain name.
 */
const JSON_PATH_SYNTAX = /(?:^|\.)\*(?:$|[.[])|\[[*?-]|\[(?!"[^"\\]*"\]|'[^'\\]*'\])['"]/;
const BRACKETED = /^\[(?:(\d+)|"([^"\\]*)"|'([^'\\]*)')\]$/;

/** Where a path stopped: at `value`, with `rest` still to follow. */
interface DeadEnd {
  value: Json;
  rest: string;
}

/** Follows `a.b`, `a.0`, `a[0]`, `a["b.ts"]` and `a.length`, trying the longest literal key first. */
export function selectPath(path: string, evidence: Evidence): Selection {
  const direct = isJsonObject(evidence.root) ? ownValue(evidence.root, path) : undefined;
  if (direct === undefined) return search(path, evidence);
  evidence.markRead(path);
  return { found: true, values: [direct], plural: false };
}

function search(path: string, evidence: Evidence): Selection {
  let deadEnd: DeadEnd = { value: evidence.root, rest: path };

  function follow(from: Json, rest: string): { value: Json; key: string } | undefined {
    const holder = evidence.open(from);
    for (const [key, tail] of splits(rest)) {
      evidence.budget.spend(STEP_COST + key.length);
      const child = childOf(holder, key);
      if (child === undefined) continue;
      const value = tail === undefined ? child : follow(child, tail)?.value;
      if (value !== undefined) return { value, key };
    }
    if (rest.length < deadEnd.rest.length) deadEnd = { value: holder, rest };
    return undefined;
  }

  const found = follow(evidence.root, path);
  if (!found) return explain(path, deadEnd, evidence);
  evidence.markRead(found.key);
  return { found: true, values: [found.value], plural: false };
}

/** Each way to take a key off the front of a path, longest first, with what is left. */
function* splits(path: string): Generator<[key: string, tail?: string]> {
  yield [path];
  for (let at = path.length - 1; at > 0; at--) {
    if (path[at] === ".") yield [path.slice(0, at), path.slice(at + 1)];
    if (path[at] === "[") yield [path.slice(0, at), path.slice(at)];
  }
}

function childOf(holder: Json, key: string): Json | undefined {
  if (Array.isArray(holder) && key === "length") return holder.length;
  const index = BRACKETED.exec(key)?.slice(1).find(Boolean) ?? key;
  if (Array.isArray(holder)) return /^\d+$/.test(index) ? holder[Number(index)] : undefined;
  if (!isJsonObject(holder)) return undefined;
  return ownValue(holder, Object.hasOwn(holder, key) ? key : index);
}

function explain(path: string, { value, rest }: DeadEnd, evidence: Evidence): Selection {
  if (JSON_PATH_SYNTAX.test(rest)) {
    return { found: false, nearest: path.startsWith("[") ? `$${path}` : `$.${path}`, doubtful: true };
  }
  const near = nearestPath(
    rest,
    Array.isArray(value) ? (name) => nearest(name, ["length"]) : keysNear(value, evidence),
  );
  return {
    found: false,
    nearest: near && `${path.slice(0, path.length - rest.length)}${near.name}`,
    doubtful: near?.isMisspelling || isLookupInconclusive(value, rest) || isLeftOut(path, evidence),
  };
}

/**
 * Whether the path is at or under a key that the request lists in `unreadable` as existing but not sent
 * whole.
 */
export function isLeftOut(path: string, evidence: Evidence): boolean {
  return leftOutKeys(evidence).some((key) => isAtOrUnder(path, key));
}

export function isAtOrUnder(path: string, key: string): boolean {
  const dotted = path.replace(/\[["']?([^[\]"']*)["']?\]/g, ".$1").replace(/^\./, "");
  return [path, dotted].some((each) => `${each}.`.startsWith(`${key}.`));
}

export function leftOutKeys({ declared: { unreadable = {} } }: Evidence): string[] {
  return Object.keys(unreadable).filter((key) => unreadable[key] !== "absent");
}

type Speller = (name: string) => Nearest | undefined;

/** Finds the key of an object that was probably meant. */
export function keysNear(holder: Json, { budget }: Evidence): Speller {
  const keys = isJsonObject(holder) ? keysOf(holder) : [];
  return (name) => {
    budget.spend(Math.min(keys.length, MOST_CANDIDATES) * SPELLING_COST);
    return nearest(name, keys);
  };
}

/**
 * Whether a failed lookup is inconclusive: the holder is JSON text that didn't parse, or a list that was
 * asked for a field which its entries may have.
 */
export function isLookupInconclusive(holder: Json, step: string): boolean {
  return looksLikeJson(holder) || (Array.isArray(holder) && holder.length > 0 && !/^[[-]?\d/.test(step));
}

/** Corrects the first step of the path or, for a key that holds dots, the whole of it. */
function nearestPath(rest: string, spell: Speller): Nearest | undefined {
  const [head = rest] = /^[^.[]+/.exec(rest) ?? [];
  const whole = spell(rest);
  const first = head === rest ? whole : spell(head);
  if (!first || (whole?.isMisspelling && whole.name.includes("."))) return whole;
  return { ...first, name: `${first.name}${rest.slice(head.length)}` };
}
