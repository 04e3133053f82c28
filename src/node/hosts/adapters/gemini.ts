import { SECOND } from "../../../core/lib/time.ts";
import { addCommonHooks, answerCommon, readCommon } from "../common-format.ts";
import type { HookEvent, Host } from "../host.ts";
import { jsonFile, mcpServersFile } from "../json-settings.ts";
import { hookCommandLine } from "../launcher.ts";

const SETTINGS = ".gemini/settings.json";
const EVENTS = ["SessionStart", "BeforeAgent", "AfterAgent"] as const;
/** `SessionStart` is absent: it is identical to Claude Code's, so that adapter handles it. */
const KINDS = new Map<unknown, HookEvent["kind"]>([
  ["BeforeAgent", "prompt"],
  ["AfterAgent", "stop"],
]);

/**
 * Gemini CLI takes timeouts in milliseconds, and sends a block's reason back to the hook as the next prompt.
 */
export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  recognises: (payload) => KINDS.has(payload.hook_event_name),
  read: (payload) => readCommon(payload, KINDS),
  answer: (reply) => answerCommon(reply, "deny"),
  hookFile: jsonFile(SETTINGS, (settings, { launcher, stopSeconds }) =>
    addCommonHooks(settings, { command: hookCommandLine(launcher), timeout: stopSeconds * SECOND }, EVENTS),
  ),
  mcpFile: mcpServersFile(SETTINGS, ({ stopSeconds }) => ({ timeout: stopSeconds * SECOND })),
  offSwitch: /"hooksConfig"\s*:\s*\{[^{}]*"enabled"\s*:\s*false/,
  advice: [
    "Start Gemini CLI here, and trust this folder. It reads no settings from one that isn't trusted, even with --skip-trust.",
  ],
};
