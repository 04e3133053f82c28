import { ITEM_CODES, type ItemCode } from "../codes/catalogue.ts";
import type { Json } from "../lib/json.ts";
import { type Text, text } from "../lib/text.ts";

export const OUTCOMES = ["met", "not_met", "could_not_run"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

/** Fields that a kind adds to its item, whatever the outcome. */
export interface Details {
  counts?: TestCounts;
  final_url?: string;
  rendered?: boolean;
  attempts?: number;
}

export interface Facts {
  details?: Details;
  /** What was found. Shown to the caller and never stored, so it may be an evidence value. */
  actual?: Json;
  /** A suffix for `missing` that survives truncation, such as "(rendered in a real browser)". */
  marker?: string;
}

/** One problem that a check found. Shown to the caller and never stored, so it may name anything. */
export interface LocatedFinding {
  /** From the top of the repository. */
  file?: string;
  line?: number;
  test?: string;
  /** Worded to follow the test's name or, with no test, the file's: "passes only as edited". */
  message: Text;
  detail?: Text;
  /**
   * The changed files to disclose in order to hand this to a person. If there are none, it can't be
   * disclosed.
   */
  disclose?: readonly string[];
}

export interface Reason extends Facts {
  code: ItemCode;
  /** Stored and signed: key names, counts, statuses and digests, never a value or fetched content. */
  missing: Text;
  /** What to do next. Defaults to the catalogue's fix for `code`. Never stored. */
  next?: Text;
  expected?: Json;
  /** A better value for one field of the check. */
  suggest?: { check: object; field: string; value: string };
  findings?: readonly LocatedFinding[];
  /** Only a person can decide whether this is acceptable. The item stays unmet. */
  needsPerson?: true;
  /** The disclosures that caused `needsPerson`, if any did. */
  disclosed?: readonly { file: string; reason: string }[];
}

export type Met = Facts & { outcome: "met" };
export type NotMet = Reason & {
  outcome: "not_met";
  /** Enough to fail the check, but too weak to pass its negation, as when a key may be misspelt. */
  doubtful?: boolean;
};
export type CouldNotRun = Reason & { outcome: "could_not_run" };
export type Unmet = NotMet | CouldNotRun;
export type Finding = Met | Unmet;

export function met({ details, actual, marker }: Facts = {}): Met {
  return { outcome: "met", details, actual, marker };
}

export function notMet(shortfall: Omit<NotMet, "outcome">): NotMet {
  return { ...shortfall, outcome: "not_met" };
}

export function couldNotRun(shortfall: Reason): CouldNotRun {
  return { ...shortfall, outcome: "could_not_run" };
}

/**
 * Swaps `met` and `not_met`. `could_not_run` is unchanged, and a doubtful `not_met` becomes `could_not_run`.
 */
export function negate(finding: Finding, claim: () => Text): Finding {
  if (finding.outcome === "could_not_run") return finding;
  const { details, actual, marker } = finding;
  if (finding.outcome === "not_met")
    return finding.doubtful ? couldNotRun(finding) : met({ details, marker });
  const { en, zh } = claim();
  return notMet({
    code: "negated_match",
    missing: text(`This must not be so, but it is: ${en}`, `以下情况不应成立，却成立了：${zh}`),
    expected: `NOT: ${en}`,
    actual,
    details,
    marker,
  });
}

export function tooCostly(): CouldNotRun {
  return couldNotRun({ code: "too_costly", missing: ITEM_CODES.too_costly.meaning });
}
