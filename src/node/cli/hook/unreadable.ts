import type { HookOutput } from "../../hosts/host.ts";
import { isStandingOn } from "../../standing/settings.ts";
import { ask } from "../standing/pre-tool-use.ts";

const UNREADABLE = "NOT VERIFIED: nodcheck's standard input was not a coding agent's hook event.";

/**
 * Answers input that is no hook event. With `nodcheck standing` on it may have been a tool call, so the user
 * is asked. Otherwise it exits with 2, which blocks any event.
 */
export function refuse(input: string): HookOutput {
  if (isStandingOn() && !/"hook_event_name"\s*:\s*"Stop/.test(input)) {
    return { json: { ...ask(UNREADABLE), systemMessage: UNREADABLE } };
  }
  return { stderr: UNREADABLE, status: 2 };
}
