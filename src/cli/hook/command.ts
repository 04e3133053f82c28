import { readFileSync, writeSync } from "node:fs";
import { isJsonObject } from "../../lib/json.ts";
import { preToolUse } from "../standing/pre-tool-use.ts";

/**
 * `nodcheck hook`. It runs before every tool call, so it uses neither `process.stdin` nor `console`,
 * whose streams take longer to set up than the decision does.
 */
export async function hookCommand(args: string[]): Promise<number> {
  if (args.length === 0) return answerEvent();
  return (await import("./options.ts")).withOptions(answerEvent)(args);
}

async function answerEvent(): Promise<number> {
  const event = readEvent();
  if (event?.hook_event_name === "PreToolUse") {
    const answer = await preToolUse(event);
    if (answer) writeSync(1, `${JSON.stringify(answer)}\n`);
    return 0;
  }
  // Status 2 blocks whatever the event was.
  writeSync(2, "nodcheck hook: standard input is not a Claude Code hook event, so nothing was checked.\n");
  return 2;
}

function readEvent(): Record<string, unknown> | undefined {
  try {
    const event: unknown = JSON.parse(readFileSync(0, "utf8"));
    return isJsonObject(event) ? event : undefined;
  } catch {
    return undefined;
  }
}
