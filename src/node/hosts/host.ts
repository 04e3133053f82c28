import type { JsonObject } from "../../core/lib/json.ts";
import type { Launcher } from "./launcher.ts";

/** A coding agent's hook event, in a host-independent form. */
export interface HookEvent {
  kind: "start" | "prompt" | "stop";
  sessionId?: string;
  /** Where the agent is now. */
  cwd?: string;
  /** Where the session started, if the host says. */
  projectFolder?: string;
  prompt?: string;
  /** The host sent this prompt by itself, and no person wrote it. */
  isAutomatic?: boolean;
  /** Names the subagent that is stopping. */
  subagent?: string;
  /** The host says that the agent is stopping again after a block. */
  isContinuing?: boolean;
  /** Why this stop must not be blocked. */
  exemption?: "plan_mode" | "background_task" | "interrupted";
}

export interface Reply {
  /** Keeps the agent from stopping. The agent is given this text as the reason. */
  block?: string;
  /** A message for the user. */
  notice?: string;
}

export interface HookOutput {
  json?: object;
  stderr?: string;
  status?: number;
}

export interface Setup {
  launcher: Launcher;
  /** Hosts let the agent stop when a hook runs out of time, so this must be over nodcheck's own limits. */
  stopSeconds: number;
}

export interface SettingsFile {
  /** Relative to the project's folder. */
  path: string;
  /**
   * Returns the file's text with nodcheck added. Idempotent: text that needs nothing is returned unchanged.
   */
  install(current: string | undefined, setup: Setup): string;
}

/** A coding agent: its events, its answer and its settings files. */
export interface Host {
  /** What `--agent` takes. */
  name: string;
  title: string;
  /** Some hosts run each other's settings, so only the payload can tell who sent it. */
  recognises(payload: JsonObject): boolean;
  /** Undefined for an event that nodcheck has no part in. */
  read(payload: JsonObject): HookEvent | undefined;
  answer(reply: Reply): HookOutput;
  hookFile: SettingsFile;
  mcpFile: SettingsFile;
  /** Other files, in the format of `hookFile`, from which the host reads hooks. */
  otherHookFiles?: readonly string[];
  /** Matches settings that switch every hook off. */
  offSwitch?: RegExp;
  /** The variable in which the host gives its hooks the project's folder. */
  projectVariable?: string;
  /** What the person must still do or know, once the files are written. */
  advice: readonly string[];
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}
