import type { Badge } from "../../../core/lib/badge.ts";
import type { HistoryLine } from "./history.ts";
import { summarise, type Watch } from "./view.ts";

const COLOURS = {
  failed: "red",
  passed: "brightgreen",
  "partially checked": "yellow",
  "never checked": "lightgrey",
} as const;

/** The last run's outcome for the pinned document. */
export type PinState = NonNullable<HistoryLine["pin"]>["outcome"] | "untried";

/** Undefined for a watch with no pin. A run of an earlier pin says nothing of this one. */
export function pinStateOf({ pin }: Watch, last: HistoryLine | undefined): PinState | undefined {
  if (!pin) return undefined;
  return last?.pin?.sha256 === pin.sha256 && last.pin.address === pin.url ? last.pin.outcome : "untried";
}

export function isUnverified(pin: PinState | undefined): pin is "could_not_run" | "untried" {
  return pin === "could_not_run" || pin === "untried";
}

/** A pass that can't be relied on is yellow, and the label says why. */
export function badgeOf({ criteria, paused, stale, listing }: Watch, pin: PinState | undefined): Badge {
  const message = summarise(criteria);
  const caveat =
    (listing === "quarantine" && listing) ||
    (paused && "paused") ||
    (stale && "stale") ||
    (isUnverified(pin) && "pin not verified");
  return {
    label: caveat ? `nodcheck (${caveat})` : "nodcheck",
    message,
    color: caveat && message === "passed" ? "yellow" : COLOURS[message],
  };
}
