import type * as z from "zod";
import type { Text } from "../lib/text.ts";
import type { CouldNotRun } from "./finding.ts";
import type { Kind } from "./kinds/kind.ts";
import * as registry from "./kinds/registry.ts";

export type SingleCheck = z.output<(typeof registry)[keyof typeof registry]["schema"]>;

export interface Combination {
  type: "all" | "any";
  of: Check[];
}

export type Check = SingleCheck | Combination;

/** Every kind, by its `type`. */
export const KINDS: ReadonlyMap<string, Kind> = new Map(
  Object.values(registry).map((kind) => [kind.example.check.type, kind as unknown as Kind]),
);

export function kindOf(check: SingleCheck): Kind {
  return KINDS.get(check.type) as Kind;
}

export function isCombination(check: Check): check is Combination {
  return check.type === "all" || check.type === "any";
}

export function isNegated(check: SingleCheck): boolean {
  return "negate" in check && check.negate === true;
}

export function singleChecks(check: Check): SingleCheck[] {
  return isCombination(check) ? check.of.flatMap(singleChecks) : [check];
}

/** Whether the service fetches everything that the check judges. */
export function isObserved(check: Check): boolean {
  if (isCombination(check)) return check.of.every(isObserved);
  const kind = kindOf(check);
  return kind.isFetched?.(check) ?? kind.request !== undefined;
}

/** Extra information that the sentence parser attaches to a check. */
export interface Note {
  /** Why the check can't be judged, such as an ambiguous key. It is used as the check's finding. */
  obstacle?: CouldNotRun;
  /** Added to `next` when the check is not met. */
  advice?: Text;
  /** The URL was built from an evidence value, so only its origin may be stored. */
  urlFromEvidence?: boolean;
}

export type Notes = ReadonlyMap<Check, Note>;

/** The result of parsing a criterion: a check, or the reason that it could not be read. */
export type Reading = { check: Check; notes?: Notes } | { unreadable: CouldNotRun };
