import { isLevel, type Level } from "../levels.ts";

export const FORMAT_VERSION = 1;

export type ProofKind = "file" | "http" | "command" | "stop";

interface Proof {
  id: string;
  kind: ProofKind;
  /** The host session, where the proof itself knows it. */
  session?: string;
  /** The hash of `standing proof`'s arguments, which pairs it with its `announce`. */
  call?: string;
}

/** What happened. Levels are never stored for a proof: they follow from the order of the lines. */
export type EventPayload =
  | (Proof & {
      type: "pass";
      /** Hashes of what was proved. A pass counts only if all are new. */
      content: string[];
      /** The settings when the proof ran, so that changing them later does not alter past promotions. */
      promote_after: number;
      max_auto_level: Level;
    })
  | (Proof & { type: "mismatch" })
  | { type: "set"; level: Level; reason: string }
  | { type: "ask"; tool: string; effect: string; session?: string }
  | { type: "announce"; call: string; session: string };

/** One line of the ledger. */
export type LedgerEvent = { v: typeof FORMAT_VERSION; at: string; actor: string } & EventPayload;

/** Undefined for a line that is torn (partly written) or is not a valid event. */
export function parseEvent(line: string): LedgerEvent | undefined {
  const event = parseOrNothing(line);
  if (typeof event?.v === "number" && event.v > FORMAT_VERSION) {
    throw new Error(`The ledger has events of format ${event.v}, from a newer nodcheck. Upgrade this one.`);
  }
  return event && isComplete(event) ? event : undefined;
}

function parseOrNothing(line: string): LedgerEvent | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function isComplete(event: LedgerEvent): boolean {
  if (event.v !== FORMAT_VERSION || !areText(event.at, event.actor)) return false;
  switch (event.type) {
    case "pass":
      return Array.isArray(event.content) && event.promote_after >= 1 && isLevel(event.max_auto_level);
    case "mismatch":
      return areText(event.kind);
    case "set":
      return isLevel(event.level) && areText(event.reason);
    case "ask":
      return areText(event.tool, event.effect);
    case "announce":
      return areText(event.call, event.session);
    default:
      return false;
  }
}

function areText(...values: unknown[]): boolean {
  return values.every((value) => typeof value === "string");
}
