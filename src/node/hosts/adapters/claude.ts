import type { JsonObject } from "../../../core/lib/json.ts";
import { addCommonHooks, answerCommon, readCommon } from "../common-format.ts";
import { type HookEvent, type Host, type Setup, textOf } from "../host.ts";
import { jsonFile, mcpServersFile } from "../json-settings.ts";
import { hookCommandLine } from "../launcher.ts";

const PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR";

export const SETTINGS_FOLDER = ".claude";
/** The files that can switch a hook off. */
export const HOOK_SETTINGS_PATH = /(?:^|[\\/])\.claude[\\/]settings(?:\.local)?\.json$/i;
export const CREDENTIALS_PATH = /\/\.claude\.json$/i;

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  recognises: (payload) => typeof payload.hook_event_name === "string",
  read,
  answer: answerCommon,
  hookFile: jsonFile(`${SETTINGS_FOLDER}/settings.json`, addHooks),
  mcpFile: mcpServersFile(".mcp.json"),
  otherHookFiles: [`${SETTINGS_FOLDER}/settings.local.json`],
  offSwitch: /"disableAllHooks"\s*:\s*true/,
  projectVariable: PROJECT_VARIABLE,
  advice: [
    "Start a new session, and trust this folder if it asks.",
    "`claude -p` shows no message from a hook, so run `nodcheck last` after it.",
  ],
};

function read(payload: JsonObject): HookEvent | undefined {
  const event = readCommon(payload);
  if (!event) return undefined;
  const tasks = Array.isArray(payload.background_tasks) ? (payload.background_tasks as JsonObject[]) : [];
  // A background subagent appears in `background_tasks` itself, and isn't waiting for its own task.
  const isWaiting = tasks.some((task) => !event.subagent || task.id !== event.subagent);
  return {
    ...event,
    projectFolder: projectFolder(),
    // Claude Code reports a finished background task as a prompt.
    isAutomatic: event.prompt?.startsWith("<task-notification>"),
    exemption: event.exemption ?? (isWaiting ? "background_task" : undefined),
  };
}

function addHooks(settings: JsonObject, setup: Setup): void {
  addCommonHooks(settings, { command: commandFor(setup), timeout: setup.stopSeconds });
}

function commandFor({ launcher }: Setup): string {
  return hookCommandLine(launcher, `"$${PROJECT_VARIABLE}"/`);
}

/** The settings for a person to paste. Without `onFailure`, a hook that can't start lets every tool call through. */
export function claudeSettings(setup: Setup, hasStanding = false): JsonObject {
  const gate = { type: "command", command: commandFor(setup), onFailure: "block" };
  const settings: JsonObject = {
    hooks: hasStanding ? { PreToolUse: [{ matcher: "*", hooks: [gate] }] } : {},
  };
  addHooks(settings, setup);
  return settings;
}

/** The folder that the session started in. Claude Code sets this variable only for hooks. */
export function projectFolder(): string | undefined {
  return textOf(process.env[PROJECT_VARIABLE]);
}

/** The session that is running this process as one of its shell commands. */
export function enclosingSession(): string | undefined {
  return textOf(process.env.CLAUDE_CODE_SESSION_ID);
}
