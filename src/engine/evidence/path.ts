import { isJsonObject, type Json, ownValue } from "../../lib/json.ts";
import { type Nearest, nearest } from "../../lib/nearest.ts";
import type { Evidence, Selection } from "./evidence.ts";

const STEP_COST = 20;

/** Where a path stopped: at `value`, with `rest` still to follow. */
interface DeadEnd {
  value: Json;
  rest: string;
}

/** Follows `a.b`, `a.0`, `a[0]` and `a.length`, trying the longest literal key first. */
export function selectPath(path: string, evidence: Evidence): Selection {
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
  if (!found) return explain(path, deadEnd);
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
  const index = /^\[(\d+)\]$/.exec(key)?.[1] ?? key;
  if (Array.isArray(holder)) return /^\d+$/.test(index) ? holder[Number(index)] : undefined;
  if (!isJsonObject(holder)) return undefined;
  return ownValue(holder, Object.hasOwn(holder, key) ? key : index);
}

function explain(path: string, { value, rest }: DeadEnd): Selection {
  const keys = isJsonObject(value) ? Object.keys(value) : Array.isArray(value) ? ["length"] : [];
  const near = nearestPath(rest, keys);
  return {
    found: false,
    nearest: near && `${path.slice(0, -rest.length || undefined)}${near.name}`,
    // Text that starts like JSON but doesn't parse may have been cut short before the key.
    doubtful: near?.isMisspelling || (typeof value === "string" && /^\s*[[{]/.test(value)),
  };
}

/** Corrects the first step of the path or, for a key that holds dots, the whole of it. */
function nearestPath(rest: string, keys: readonly string[]): Nearest | undefined {
  const [head = rest] = /^[^.[]+/.exec(rest) ?? [];
  const whole = nearest(rest, keys);
  const first = nearest(head, keys);
  if (!first || (whole?.isMisspelling && whole.name.includes("."))) return whole;
  return { ...first, name: `${first.name}${rest.slice(head.length)}` };
}
