import type { JsonObject } from "../../../core/lib/json.ts";
import { readCommon } from "../common-format.ts";
import { type HookEvent, type HookOutput, type Host, type Reply, textOf } from "../host.ts";
import { addHandler, jsonFile, mcpServersFile } from "../json-settings.ts";
import { hookCommandLine } from "../launcher.ts";

/** Copilot's native payloads have no event name, so each is identified by a field. The first match wins. */
const KINDS = [
  ["stopReason", "stop"],
  ["prompt", "prompt"],
  ["source", "start"],
] as const;

/**
 * Copilot sends Claude Code's format, plus `stop_reason`, to a hook registered under a Claude Code event
 * name.
 */
export const copilot: Host = {
  name: "copilot",
  title: "GitHub Copilot",
  recognises: (payload) =>
    "hook_event_name" in payload
      ? "stop_reason" in payload && "timestamp" in payload
      : "sessionId" in payload,
  read: (payload) => ("hook_event_name" in payload ? readCommon(payload) : readOwn(payload)),
  answer,
  hookFile: jsonFile(".github/hooks/nodcheck.json", (settings, { launcher, stopSeconds }) => {
    const handler = { type: "command", bash: hookCommandLine(launcher), cwd: "." };
    settings.version ??= 1;
    for (const event of ["sessionStart", "userPromptSubmitted"]) addHandler(settings, event, { ...handler });
    addHandler(settings, "agentStop", { ...handler, timeoutSec: stopSeconds });
  }),
  mcpFile: mcpServersFile(".mcp.json"),
  offSwitch: /"disableAllHooks"\s*:\s*true/,
  advice: [
    "Start a new session, and trust this folder if it asks.",
    "The cloud agent reads hooks from the default branch, and needs nodcheck installed by its set-up steps.",
  ],
};

function readOwn(payload: JsonObject): HookEvent | undefined {
  const [, kind] = KINDS.find(([field]) => field in payload) ?? [];
  if (!kind) return undefined;
  return {
    kind,
    sessionId: textOf(payload.sessionId),
    cwd: textOf(payload.cwd),
    prompt: textOf(payload.prompt),
    subagent: textOf(payload.agentName),
    isContinuing: payload.stop_hook_active === true,
  };
}

/** In Copilot, exit status 2 doesn't block. It is the only way to show standard error to the user. */
function answer({ block, notice }: Reply): HookOutput {
  if (block) return { json: { decision: "block", reason: block }, stderr: notice };
  return notice ? { stderr: notice, status: 2 } : {};
}
