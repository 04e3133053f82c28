import { classify, scriptOf, type ToolCall } from "./calls/classify.ts";
import { EFFECTS, type Effect } from "./calls/effects.ts";
import { proofArguments } from "./calls/shell.ts";
import { append } from "./ledger/file.ts";
import { describeTornLine, readSummary } from "./ledger/read.ts";
import { currentActor, type Level, STARTING_LEVEL } from "./levels.ts";
import { hashOfCall } from "./proofs/call-hash.ts";
import { readSettings, type StandingSettings } from "./settings.ts";

const LONGEST_TOOL_NAME = 200;

/** Why a person must be asked about this call, or undefined if the actor's standing covers it. */
export async function reasonToAsk(call: ToolCall, session: string | undefined): Promise<string | undefined> {
  const settings = readSettings(call.cwd);
  const summary = await readSummary();
  if (summary.tornLine) return describeTornLine(summary.tornLine);

  const actor = currentActor();
  const proof = proofArguments(scriptOf(call) ?? "", call.cwd);
  if (proof) {
    // Only the hook is sure to know the session, so record it for the proof command that is about to run.
    if (session) append(actor, { type: "announce", call: hashOfCall(proof), session });
    return undefined;
  }

  const { level = STARTING_LEVEL, provenSessions = [] } =
    summary.actors.find((it) => it.actor === actor) ?? {};
  const isProven = session !== undefined && provenSessions.includes(session);
  const effect = classify(call, settings.workspace);
  const tool = call.tool.slice(0, LONGEST_TOOL_NAME);
  const reason =
    levelTooLow(tool, effect, actor, level) ?? (isProven ? undefined : proofMissing(tool, settings));
  if (reason) append(actor, { type: "ask", tool, effect, session });
  return reason;
}

function levelTooLow(tool: string, effect: Effect, actor: string, level: Level): string | undefined {
  const { needs, does } = EFFECTS[effect];
  if (!needs) return `This ${tool} call ${does}, which always needs a person's consent.`;
  if (level >= needs) return undefined;
  const wayUp =
    needs === "L3" ? "Only `nodcheck standing set` grants L3." : "Passing proofs raise the level.";
  return `This ${tool} call ${does}, which needs ${needs}, and ${actor} is at ${level}. ${wayUp}`;
}

function proofMissing(tool: string, settings: StandingSettings): string | undefined {
  const name = tool.toLowerCase();
  const isListed = settings.proof_before
    .map((listed) => listed.toLowerCase())
    .some((listed) => (listed.endsWith("*") ? name.startsWith(listed.slice(0, -1)) : name === listed));
  if (!isListed) return undefined;
  return (
    `${tool} is in proof_before, and no proof has passed in this session. ` +
    "Run `nodcheck standing proof file|http|command TARGET EXPECT` first."
  );
}
