import { Refusal } from "../../../core/codes/refusal.ts";
import type { Check } from "../../../core/engine/check.ts";
import { plan } from "../../../core/engine/run.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import { manualWords, type SourcedCriterion } from "./written.ts";

/** How a criterion reads before anything is run. Undefined for one that is manual, unreadable or malformed. */
export function readEarly(
  written: SourcedCriterion,
  evidence: JsonObject,
  change: JsonObject = {},
): Check | undefined {
  if (manualWords(written) !== undefined) return undefined;
  try {
    const [read] = plan({ criteria: [written.criterion], evidence, change }).criteria;
    return read && "check" in read ? read.check : undefined;
  } catch (error) {
    // A malformed criterion is reported later, with its file and line.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
