import { type Level, STARTING_LEVEL, stepLevel } from "../levels.ts";
import { type LedgerEvent, parseEvent } from "./events.ts";

/** An event, with its effect on the actor's level. */
export interface ScoredEvent {
  event: LedgerEvent;
  /** A pass that proved nothing new. */
  isRepeat: boolean;
  levelBefore: Level;
  level: Level;
}

export interface Standing {
  level: Level;
  passes: number;
  fails: number;
  /** Passes in a row towards the next level. */
  streak: number;
  provenContent: Set<string>;
  provenSessions: Set<string>;
  /** By call hash, the sessions whose proof command the hook has seen but that has no result yet. */
  announced: Map<string, string[]>;
}

export interface LedgerHistory {
  entries: ScoredEvent[];
  standings: Map<string, Standing>;
  /** The first unreadable line since a person last set a level. */
  tornLine?: number;
}

export function newStanding(): Standing {
  return {
    level: STARTING_LEVEL,
    passes: 0,
    fails: 0,
    streak: 0,
    provenContent: new Set(),
    provenSessions: new Set(),
    announced: new Map(),
  };
}

/** Every reader of the same lines reaches the same levels, so racing proofs cannot promote twice. */
export function replay(ledger: string): LedgerHistory {
  const history: LedgerHistory = { entries: [], standings: new Map() };
  for (const [index, line] of ledger.split("\n").entries()) {
    if (!line.trim()) continue;
    const event = parseEvent(line);
    if (!event) {
      history.tornLine ??= index + 1;
      continue;
    }
    if (event.type === "set") history.tornLine = undefined;
    const standing = history.standings.get(event.actor) ?? newStanding();
    history.standings.set(event.actor, standing);
    history.entries.push(apply(standing, event));
  }
  return history;
}

function apply(standing: Standing, event: LedgerEvent): ScoredEvent {
  const levelBefore = standing.level;
  const isRepeat = event.type === "pass" && event.content.some((hash) => standing.provenContent.has(hash));
  switch (event.type) {
    case "announce":
      standing.announced.set(event.call, standing.announced.get(event.call) ?? []);
      standing.announced.get(event.call)?.push(event.session);
      break;
    case "pass": {
      const session = claimSession(standing, event);
      if (session) standing.provenSessions.add(session);
      for (const hash of event.content) standing.provenContent.add(hash);
      if (!isRepeat) countPass(standing, event);
      break;
    }
    case "mismatch":
      claimSession(standing, event);
      standing.fails++;
      moveTo(standing, stepLevel(standing.level, -1));
      break;
    case "set":
      moveTo(standing, event.level);
      break;
  }
  return { event, isRepeat, levelBefore, level: standing.level };
}

function claimSession(
  { announced }: Standing,
  proof: { call?: string; session?: string },
): string | undefined {
  return announced.get(proof.call ?? "")?.pop() ?? proof.session;
}

function countPass(standing: Standing, rules: { promote_after: number; max_auto_level: Level }): void {
  standing.passes++;
  standing.streak++;
  if (standing.streak >= rules.promote_after && standing.level < rules.max_auto_level) {
    moveTo(standing, stepLevel(standing.level, 1));
  }
}

function moveTo(standing: Standing, level: Level): void {
  standing.level = level;
  standing.streak = 0;
}
