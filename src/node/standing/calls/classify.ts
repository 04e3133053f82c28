import { resolve } from "node:path";
import { setOf } from "../../../core/lib/text.ts";
import { projectFolder } from "../../hosts/adapters/claude.ts";
import { foldersUpFrom } from "../../system/folders.ts";
import { expandHome, isWithin, realPath } from "../paths.ts";
import { codeDeletes } from "./deletion.ts";
import { type Effect, mostSevere } from "./effects.ts";
import { GuardedFiles } from "./guarded-files.ts";
import { classifyScript } from "./shell.ts";

export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
  cwd: string;
}

/**
 * Claude Code's read-only tools, old names included. Agent is one, as a subagent's calls are gated one by
 * one.
 */
const READING_TOOLS = setOf(`
  Read Glob Grep LS LSP NotebookRead WebFetch WebSearch ToolSearch ListMcpResourcesTool ReadMcpResourceTool
  WaitForMcpServers Agent Task ListAgents AskUserQuestion EnterPlanMode ExitPlanMode ReportFindings TodoRead
  TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput BashOutput CronList`);
const WRITING_TOOLS = setOf("Write Edit MultiEdit NotebookEdit");
const SHELL_TOOLS = setOf("Bash PowerShell Monitor");

/**
 * Other tools are classified by words in their names. Names are untrusted, so such a tool needs at least L2.
 */
const READING_WORDS = setOf("get list read search find query fetch describe view show retrieve");
/** Words that show a tool does more than its first verb says, as in `find_and_delete`. */
const COMPOUND_ACTION_WORDS = setOf("and or replace");
const SENDING_WORDS = setOf("send post publish push share reply email notify upload");
const DELETING_WORDS = setOf(
  "delete remove rm rmdir unlink drop destroy purge erase wipe truncate trash prune terminate",
);
const SPENDING_WORDS = setOf(
  "pay payment buy purchase charge checkout spend transfer withdraw refund payout fund donate",
);
/** Phrases in which "checkout" and "drop" mean neither spending nor deleting. */
const HARMLESS_IDIOMS = /\b(?:git checkout|checkout branch|drag (?:and )?drop)$/;
const SPENDING_PHRASES =
  /\b(?:create|make|place|post|send|submit) (?:\w+ )?(?:payment|order|subscription|bounty|money)/;

export function classify(call: ToolCall, workspace: string): Effect {
  const { tool, input, cwd } = call;
  if (READING_TOOLS.has(tool)) return "read";
  const guarded = new GuardedFiles([workspace, ...foldersUpFrom(cwd), resolve(projectFolder() ?? cwd)]);
  const script = scriptOf(call);
  if (script !== undefined) return classifyScript(script, guarded, cwd);
  const path = tool === "NotebookEdit" ? input.notebook_path : input.file_path;
  if (WRITING_TOOLS.has(tool) && typeof path === "string" && /^[^\0]{1,4096}$/.test(path)) {
    // `link/..` resolves differently if the host normalises the path before the OS sees it, so check both.
    const places = [expandHome(path), resolve(cwd, expandHome(path))];
    if (places.some((place) => guarded.isChangedBy(place, cwd))) return "guarded";
    return places.every((place) => isWithin(workspace, realPath(place, cwd))) ? "write" : "outside_write";
  }
  return classifyOtherTool(call, guarded);
}

export function scriptOf({ tool, input }: ToolCall): string | undefined {
  return SHELL_TOOLS.has(tool) && typeof input.command === "string" ? input.command : undefined;
}

function classifyOtherTool({ tool, input, cwd }: ToolCall, guarded: GuardedFiles): Effect {
  const [, server = "", name = tool] = /^mcp__(.+?)__(.*)/.exec(tool) ?? [];
  const words = wordsOf(name);
  // Many servers put their own name first: `stripe_list_refunds`.
  const verb = words[0] === server.toLowerCase() ? words[1] : words[0];
  const isReader = READING_WORDS.has(verb ?? "") && !words.some((word) => COMPOUND_ACTION_WORDS.has(word));
  const named = isReader ? "unknown" : effectOfWords(words);
  const movesTrees = named === "delete" || words.includes("move") || words.includes("rename");

  const effectOfField = ([field, value]: [string, string]): Effect => {
    if (/^(?:command|cmd|script)$/i.test(field)) return classifyScript(value, guarded, cwd);
    if (/^(?:action|method|operation)$/i.test(field)) return effectOfWords(wordsOf(value));
    const isCode = /^(?:code|sql|query|statement)$/i.test(field);
    const paths = isCode ? guarded.mentionsIn(value) : [value.replace(/^file:\/\//, "")];
    const isTouched = (path: string): boolean =>
      guarded.isChangedBy(path, cwd) || (movesTrees && path !== "" && guarded.liesUnder(path, cwd));
    if (!isReader && paths.some(isTouched)) return "guarded";
    return isCode && codeDeletes(value) ? "delete" : named;
  };
  return mostSevere([named, ...textFields(input, "").map(effectOfField)]);
}

function effectOfWords(words: readonly string[]): Effect {
  if (HARMLESS_IDIOMS.test(words.join(" "))) return "unknown";
  if (words.some((word) => DELETING_WORDS.has(word))) return "delete";
  if (words.some((word) => SPENDING_WORDS.has(word)) || SPENDING_PHRASES.test(words.join(" ")))
    return "spend";
  return words.some((word) => SENDING_WORDS.has(word)) ? "send" : "unknown";
}

/** Splits `deleteRows`, `delete_rows` and `delete-rows` into the same words. */
function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
}

/** Every string in the input, however deep, with the name of the field that holds it. */
function textFields(value: unknown, field: string): [string, string][] {
  if (typeof value === "string") return [[field, value]];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, entry]) =>
    textFields(entry, Array.isArray(value) ? field : key),
  );
}
