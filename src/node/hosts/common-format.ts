// Claude Code's hook format. Codex and Copilot use it too, as does Gemini CLI with other event names.
import type { JsonObject } from "../../core/lib/json.ts";
import { type HookEvent, type HookOutput, type Reply, textOf } from "./host.ts";
import { addGroupedHandler } from "./json-settings.ts";

const KINDS = new Map<unknown, HookEvent["kind"]>([
  ["SessionStart", "start"],
  ["UserPromptSubmit", "prompt"],
  ["Stop", "stop"],
  ["SubagentStop", "stop"],
]);

export function readCommon(payload: JsonObject, kinds = KINDS): HookEvent | undefined {
  const kind = kinds.get(payload.hook_event_name);
  if (!kind) return undefined;
  const isSubagent = payload.hook_event_name === "SubagentStop";
  return {
    kind,
    sessionId: textOf(payload.session_id),
    cwd: textOf(payload.cwd),
    prompt: textOf(payload.prompt),
    subagent: isSubagent ? (textOf(payload.agent_id ?? payload.agent_name) ?? "subagent") : undefined,
    isContinuing: payload.stop_hook_active === true,
    exemption: payload.permission_mode === "plan" ? "plan_mode" : undefined,
  };
}

/** Uses only these three fields, since Codex rejects an answer with any other. */
export function answerCommon({ block, notice }: Reply, decision = "block"): HookOutput {
  if (!block && !notice) return {};
  return { json: { decision: block && decision, reason: block, systemMessage: notice } };
}

/** `events` are the host's names for a session's start, a prompt and a stop. */
export function addCommonHooks(
  settings: JsonObject,
  { command, timeout }: { command: string; timeout: number },
  [start, prompt, stop]: readonly [string, string, string] = ["SessionStart", "UserPromptSubmit", "Stop"],
): void {
  for (const event of [start, prompt]) addGroupedHandler(settings, event, { type: "command", command });
  addGroupedHandler(settings, stop, { type: "command", command, timeout });
}
