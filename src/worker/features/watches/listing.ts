import type { Outcome } from "../../../core/engine/finding.ts";
import { DAY } from "../../../core/lib/time.ts";
import { type Sql, sql } from "../../platform/sql.ts";

export const LISTINGS = ["listed", "re-verification due", "grace", "quarantine"] as const;
export type Listing = (typeof LISTINGS)[number];

const GRACE = 14 * DAY;

/** A run's outcome for the pin, and which pin that was, since it can be replaced during the run. */
export interface PinOutcome {
  pin: string;
  outcome: Outcome;
}

/**
 * SET clauses that advance the listing when the pinned document differs, and reset it on a match. They run
 * inside the transaction, so racing runs each move it one step, and a run of a replaced pin does nothing.
 */
export function moveListing(sighting: PinOutcome | undefined, at: number): Sql {
  if (!sighting || sighting.outcome === "could_not_run") return sql`listing = listing`;
  const isReplaced = sql`pin IS NOT ${sighting.pin}`;
  if (sighting.outcome === "met") return resetListing(sql`NOT (${isReplaced})`);
  return sql`listing = CASE
      WHEN ${isReplaced} THEN listing
      WHEN listing = 'listed' THEN 're-verification due'
      WHEN listing = 're-verification due' THEN 'grace'
      WHEN ${at} - grace_since > ${GRACE} THEN 'quarantine'
      ELSE listing END,
    grace_since = iif(listing = 're-verification due' AND NOT (${isReplaced}), ${at}, min(grace_since, ${at}))`;
}

export function resetListing(condition: Sql): Sql {
  return sql`listing = iif(${condition}, 'listed', listing), grace_since = iif(${condition}, NULL, grace_since)`;
}
