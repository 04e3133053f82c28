import type { EventPayload } from "../../standing/ledger/events.ts";
import type { ScoredEvent } from "../../standing/ledger/replay.ts";
import type { Level } from "../../standing/levels.ts";
import { printable } from "../../system/terminal.ts";

/** A ledger entry as the commands show it. */
export interface ShownEvent {
  at: string;
  actor: string;
  event: "pass" | "repeat" | "mismatch" | "set" | "ask";
  /** The kind of proof, the tool and its effect, or the reason that a person gave. */
  detail: string;
  level_before: Level;
  level: Level;
}

/** Omits `announce` events, which only link a proof to its session. */
export function shownEvents(entries: readonly ScoredEvent[]): ShownEvent[] {
  return entries.flatMap(({ event, isRepeat, levelBefore, level }) => {
    if (event.type === "announce") return [];
    const detail = detailOf(event);
    const { at, actor, type } = event;
    return { at, actor, event: isRepeat ? "repeat" : type, detail, level_before: levelBefore, level };
  });
}

function detailOf(event: Exclude<EventPayload, { type: "announce" }>): string {
  if (event.type === "set") return event.reason;
  return event.type === "ask" ? `${event.tool} (${event.effect})` : event.kind;
}

export function levelChange(before: Level, after: Level): string {
  return before === after ? after : `${before} -> ${after}`;
}

export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widthOf = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const lines = cells.map((row) => row.map((cell, column) => cell.padEnd(widthOf(column))).join("  "));
  return lines.map((line) => line.trimEnd()).join("\n");
}
