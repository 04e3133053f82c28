import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../../core/lib/time.ts";
import { writeAtomically } from "../../system/files.ts";
import { stateFolder } from "../../system/folders.ts";
import type { SessionBase } from "./base/take.ts";
import type { FailingTest } from "./failing-tests.ts";
import type { StopResult } from "./result.ts";

const FORMAT_VERSION = 1;
const KEPT_FOR = 60 * DAY;

/** What the hook remembers of one of an agent's sessions. */
export interface Session {
  v: typeof FORMAT_VERSION;
  /** The folder of the nodcheck.json that it started with. */
  project?: string;
  /** Keyed by the project's folder in each worktree that the session has been in. */
  worktrees: Record<string, WorktreeState>;
}

/** Each `tree` is a snapshot of the work tree, and is absent outside a git repository. */
export interface WorktreeState {
  base?: SessionBase;
  /** The current turn, which began at the user's last prompt. Absent if the host sends no prompt events. */
  turn?: { tree?: string; at: number; lastBlock?: StopResult };
  /** Present while the agent is stopped. `isFinal` is false if only an exemption let it stop. */
  stopped?: { tree?: string; isFinal: boolean };
  /** The result of the last stop. */
  result?: StopResult;
  /** Some of the agent's work since the base has neither passed nor been left to a person. */
  isUnverified?: boolean;
  /** The tests that failed at the stops of that unverified work. */
  failing?: FailingTest[];
  /** What to tell the person with the next result. */
  notices?: string[];
}

export function readSession(id: string): Session {
  return sessionAt(pathFor(id));
}

/** Reads the file afresh, since a subagent may have stopped in another worktree meanwhile. */
export function saveState(
  id: string,
  project: string | undefined,
  folder: string,
  state: WorktreeState,
): void {
  const session = readSession(id);
  session.project ??= project;
  session.worktrees[folder] = state;
  try {
    mkdirSync(sessionsFolder(), { recursive: true, mode: 0o700 });
    writeAtomically(pathFor(id), `${JSON.stringify(session)}\n`);
  } catch {
    // With nothing remembered, every stop is checked against the default base. `nodcheck doctor` reports it.
  }
}

export function allSessions(): Session[] {
  return sessionPaths().map(sessionAt);
}

export function forgetOldSessions(): void {
  for (const path of sessionPaths()) {
    const savedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (savedAt < Date.now() - KEPT_FOR) rmSync(path, { force: true });
  }
}

/** One that is absent, broken or of another version counts as new, which errs towards checking. */
function sessionAt(path: string): Session {
  try {
    const session = JSON.parse(readFileSync(path, "utf8")) as Session;
    if (session.v === FORMAT_VERSION && session.worktrees) return session;
  } catch {
    // Treated as a new session.
  }
  return { v: FORMAT_VERSION, worktrees: {} };
}

function sessionPaths(): string[] {
  const folder = sessionsFolder();
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

function sessionsFolder(): string {
  return join(stateFolder(), "sessions");
}

function pathFor(id: string): string {
  return join(sessionsFolder(), `${createHash("sha256").update(id).digest("hex").slice(0, 32)}.json`);
}
