import type { JsonObject } from "../../../core/lib/json.ts";
import { type HookEvent, type Host, textOf } from "../host.ts";
import { addHandler, jsonFile, mcpServersFile } from "../json-settings.ts";
import { hookCommandLine } from "../launcher.ts";

const KINDS = new Map<unknown, HookEvent["kind"]>([
  ["sessionStart", "start"],
  ["beforeSubmitPrompt", "prompt"],
  ["stop", "stop"],
  ["subagentStop", "stop"],
]);

/**
 * Cursor's stop hook can only return a follow-up prompt, so a notice goes to standard error, which it logs.
 */
export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  recognises: (payload) => "conversation_id" in payload || "workspace_roots" in payload,
  read,
  answer: ({ block, notice }) => ({ json: { followup_message: block }, stderr: notice }),
  hookFile: jsonFile(".cursor/hooks.json", (settings, { launcher, stopSeconds }) => {
    const command = hookCommandLine(launcher);
    settings.version ??= 1;
    for (const event of ["sessionStart", "beforeSubmitPrompt"]) addHandler(settings, event, { command });
    addHandler(settings, "stop", { command, timeout: stopSeconds });
  }),
  mcpFile: mcpServersFile(".cursor/mcp.json"),
  advice: [
    "Trust this workspace, and open a new chat.",
    "Cursor's chat has no place for a hook's message. Read NOT VERIFIED and NEEDS A PERSON in its Hooks output, or with `nodcheck last`.",
  ],
};

function read(payload: JsonObject): HookEvent | undefined {
  const kind = KINDS.get(payload.hook_event_name);
  if (!kind) return undefined;
  const roots = [payload.workspace_roots].flat().map(textOf);
  // A project's hooks run in its own folder, which may be any of the workspace's roots.
  const root = roots.find((folder) => folder === process.cwd()) ?? roots[0];
  const isSubagent = payload.hook_event_name === "subagentStop";
  const isCutShort = payload.status === "aborted" || payload.status === "error";
  return {
    kind,
    sessionId: textOf(payload.conversation_id),
    cwd: root,
    prompt: textOf(payload.prompt),
    subagent: isSubagent ? (textOf(payload.subagent_id) ?? "subagent") : undefined,
    isContinuing: Number(payload.loop_count) > 0,
    exemption: isCutShort ? "interrupted" : undefined,
  };
}
