import { claude } from "./adapters/claude.ts";
import { codex } from "./adapters/codex.ts";
import { copilot } from "./adapters/copilot.ts";
import { cursor } from "./adapters/cursor.ts";
import { gemini } from "./adapters/gemini.ts";
import { opencode } from "./adapters/opencode.ts";
import type { Host } from "./host.ts";

/** The first host that recognises an event handles it. Claude Code is last, as others copy its format. */
export const HOSTS: readonly Host[] = [codex, copilot, cursor, gemini, opencode, claude];

export const HOST_NAMES: readonly string[] = HOSTS.map(({ name }) => name).sort();
