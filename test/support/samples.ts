import { createHash } from "node:crypto";

export const PASSING = { criteria: [{ type: "evidence_present", key: "log" }], evidence: { log: "ok" } };

export const sha256 = (data) => createHash("sha256").update(data).digest("hex");

export const times = (count, call) => Promise.all(Array.from({ length: count }, (_, index) => call(index)));

/** How many answers had each status, or each error code. */
export function tally(answers) {
  const counts = {};
  for (const { status, body } of answers)
    counts[body?.error ?? status] = (counts[body?.error ?? status] ?? 0) + 1;
  return counts;
}
