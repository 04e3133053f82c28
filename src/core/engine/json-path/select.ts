import type { jsonpath } from "json-p3";
import { isJsonObject, type Json } from "../../lib/json.ts";
import { TooCostly } from "../budget.ts";
import type { Evidence, Selection } from "../evidence/evidence.ts";
import { isLeftOut, isLookupInconclusive, keysNear, leftOutKeys, selectPath } from "../evidence/path.ts";
import { LIMITS } from "../limits.ts";
import { parseQuery } from "./parse.ts";
import { type Segment, stepOf, Walk } from "./walk.ts";

/** Evaluates a JSONPath. The part before its first wildcard or filter must exist, as a plain path must. */
export function selectJsonPath(path: string, evidence: Evidence): Selection {
  const { segments } = parseQuery(path);
  const walk = new Walk(evidence);
  let value = evidence.root;
  for (const [at, segment] of segments.entries()) {
    const holder = evidence.open(value);
    const step = stepOf(segment);
    if (step === undefined) {
      const many = selectMany(segments.slice(at), holder, walk);
      const isUnsure = at === 0 && many.found && many.values.length === 0 && hasLeftOutKey(evidence);
      return isUnsure ? { found: false, doubtful: true } : many;
    }
    const child = walk.child(holder, step);
    if (child === undefined) return explain(path, segments.slice(0, at + 1), holder, evidence);
    value = child;
  }
  if (segments.length === 0 && isJsonObject(value)) walk.children(value);
  return { found: true, values: [value], plural: false };
}

function selectMany(segments: Segment[], holder: Json, walk: Walk): Selection {
  // A scalar such as "3 errors" has no children, but must not be taken for an empty list.
  if (typeof holder !== "object" || holder === null) return { found: false, doubtful: true, scalar: holder };
  const values: Json[] = [];
  walk.follow(segments, holder, (value) => {
    if (values.push(value) > LIMITS.matches) throw new TooCostly();
  });
  if (walk.unparsed) return { found: false, doubtful: true, scalar: walk.unparsed };
  return { found: true, values, plural: true };
}

/** Whether the sender had to leave out a key. A search from the root may then have missed its match. */
function hasLeftOutKey(evidence: Evidence): boolean {
  return leftOutKeys(evidence).some((key) => !selectPath(key, evidence).found);
}

/** Builds the not-found result, with a suggested spelling. The last of `segments` is the one that failed. */
function explain(path: string, segments: Segment[], holder: Json, evidence: Evidence): Selection {
  const segment = segments.at(-1) as Segment;
  const step = stepOf(segment) as string | number;
  const near = typeof step === "string" ? keysNear(holder, evidence)(step) : undefined;
  return {
    found: false,
    nearest: near && renamed(path, segment, near.name),
    doubtful:
      near?.isMisspelling ||
      isLookupInconclusive(holder, String(step)) ||
      isLeftOut(segments.map(stepOf).join("."), evidence),
  };
}

/** The path with the name in one segment replaced, and the rest as it was written. */
function renamed(path: string, { token: opening, selectors: [selector] }: Segment, name: string): string {
  const { token } = selector as jsonpath.JSONPathSelector;
  const end = token.index + token.value.length;
  const quoted = JSON.stringify(name);
  if (token !== opening) return `${path.slice(0, token.index - 1)}${quoted}${path.slice(end + 1)}`;
  const written = /^[\p{L}_][\p{L}\d_]*$/u.test(name) ? `.${name}` : `[${quoted}]`;
  return `${path.slice(0, token.index - 1)}${written}${path.slice(end)}`;
}
