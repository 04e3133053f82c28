import type { JsonObject } from "../../../core/lib/json.ts";
import { cut } from "../../../core/lib/text.ts";
import type { HookEvent, HookOutput, Reply } from "../../hosts/host.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { asFailure, explain } from "../../system/failure.ts";
import { printable } from "../../system/terminal.ts";
import { findLocation, type WorkLocation } from "./location.ts";
import { onPrompt, onStart } from "./prompt.ts";
import { readSession, type Session, saveState, type WorktreeState } from "./session.ts";
import { onStop } from "./stop.ts";

/** An event with all that is known of its session. A handler changes `state`, which is then saved. */
export interface HookContext extends WorkLocation {
  event: HookEvent;
  sessionId: string;
  state: WorktreeState;
  /** The agent came to this worktree in the middle of a turn, so what is here may be its own work already. */
  isEnteredMidTurn: boolean;
}

const HANDLERS: Record<HookEvent["kind"], (context: HookContext) => Promise<Reply>> = {
  start: onStart,
  prompt: onPrompt,
  stop: onStop,
};

/** Undefined for a payload that no host sends. */
export async function answerEvent(payload: JsonObject): Promise<HookOutput | undefined> {
  const host = HOSTS.find((candidate) => candidate.recognises(payload));
  if (!host) return undefined;
  const event = host.read(payload);
  if (!event) return unknownEvent(payload);
  try {
    return host.answer(await replyTo(event));
  } catch (error) {
    // The agent can't mend a fault of ours, and blocks that aren't counted might never end.
    return host.answer({
      notice: `NOT VERIFIED: nodcheck's hook failed. ${printable(explain(asFailure(error)))}`,
    });
  }
}

async function replyTo(event: HookEvent): Promise<Reply> {
  const sessionId = event.sessionId ?? event.cwd ?? process.cwd();
  const { project, worktrees } = readSession(sessionId);
  const location = await findLocation(event, project);
  const state = worktrees[location.folder] ?? {};
  const isEnteredMidTurn =
    !state.base && Object.values(worktrees).some(({ turn, stopped }) => turn && !stopped);
  if (isEnteredMidTurn) state.notices ??= leftUnverified(worktrees);
  const reply = await HANDLERS[event.kind]({ ...location, event, sessionId, state, isEnteredMidTurn });
  saveState(sessionId, location.project, location.folder, state);
  return reply;
}

/** A new worktree has its own base, which may already hold the work that failed in another. */
function leftUnverified(worktrees: Session["worktrees"]): string[] {
  return Object.entries(worktrees)
    .filter(([, { turn, isUnverified }]) => turn?.lastBlock || isUnverified)
    .map(
      ([folder]) =>
        `The agent left work in ${printable(folder)} that is NOT VERIFIED, and this check doesn't cover it.`,
    );
}

/** Exits with 1, which hosts show as an error and then continue. With 2 they would block every such event. */
function unknownEvent({ hook_event_name: name }: JsonObject): HookOutput {
  const event = typeof name === "string" ? `the event "${printable(cut(name, 60))}"` : "this event";
  const advice = "Take `nodcheck hook` off it. `nodcheck init --agent NAME` puts it on the right ones.";
  return {
    stderr: `NOT VERIFIED: nodcheck doesn't know ${event}, and checked nothing. ${advice}`,
    status: 1,
  };
}
