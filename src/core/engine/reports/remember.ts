import type { Json } from "../../lib/json.ts";
import type { Evidence } from "../evidence/evidence.ts";

const LONG_TEXT = 1_000;

type Reader<Value, Result> = (value: Value, evidence: Evidence) => Result | undefined;

/**
 * Memoizes a reader per `Evidence`. A miss is cached only for a long text, since evidence may hold half a
 * million small values that are not reports.
 */
export function memoizePerEvidence<Value extends Json, Result>(
  read: Reader<Value, Result>,
): Reader<Value, Result> {
  const memos = new WeakMap<Evidence, Map<Value, Result | undefined>>();
  return (value, evidence) => {
    if (memos.get(evidence)?.has(value)) return memos.get(evidence)?.get(value);
    const result = read(value, evidence);
    if (result !== undefined || (typeof value === "string" && value.length > LONG_TEXT))
      memos.set(evidence, (memos.get(evidence) ?? new Map()).set(value, result));
    return result;
  };
}
