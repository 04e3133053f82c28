import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pause } from "../../../core/lib/waiting.ts";
import { stateFolder } from "../../system/folders.ts";
import { isLevel, type Level } from "../levels.ts";
import { FORMAT_VERSION, parseEvent } from "./events.ts";
import { endsMidLine, ledgerPath, readLedger } from "./file.ts";
import { type LedgerHistory, replay } from "./replay.ts";

/** A summary keeps the last bytes that it read as an anchor, to detect a replaced or truncated ledger. */
const ANCHOR_BYTES = 256;
/** Once the hook has to read this many bytes past the cached offset, it saves a new offset. */
const LONGEST_TAIL_BYTES = 8_192;
const REMEMBERED_SESSIONS = 500;
const WRITE_IN_PROGRESS_MS = 50;

/** What the hook needs from the ledger's first `bytes`. It is a cache, rebuilt when missing or stale. */
export interface Summary {
  v: typeof FORMAT_VERSION;
  bytes: number;
  anchor: string;
  actors: { actor: string; level: Level; provenSessions: string[] }[];
  tornLine?: number;
}

/** Replays the whole ledger, and leaves a fresh summary behind for the hook. */
export async function readHistory(): Promise<LedgerHistory & { summary: Summary }> {
  const ledger = await readSettledLedger();
  const history = replay(ledger.toString());
  const summary: Summary = {
    v: FORMAT_VERSION,
    bytes: ledger.length,
    anchor: anchorOf(ledger),
    actors: [...history.standings].map(([actor, { level, provenSessions }]) => ({
      actor,
      level,
      provenSessions: [...provenSessions].slice(-REMEMBERED_SESSIONS),
    })),
    tornLine: history.tornLine,
  };
  save(summary);
  return { ...history, summary };
}

/** Reads only the ledger's tail while the cached summary is valid, and otherwise replays it all. */
export async function readSummary(): Promise<Summary> {
  const saved = load();
  return saved && isUpToDate(saved) ? saved : (await readHistory()).summary;
}

export function describeTornLine(line: number): string {
  return (
    `Line ${line} of the ledger ${ledgerPath()} is torn, so an event may be missing. ` +
    "Review `nodcheck standing log`, then confirm a level with `nodcheck standing set ACTOR LEVEL REASON`."
  );
}

/** Half a line may be a write that another process has yet to finish. */
async function readSettledLedger(): Promise<Buffer> {
  const ledger = readLedger(0);
  if (!endsMidLine(ledger)) return ledger;
  await pause(WRITE_IN_PROGRESS_MS);
  return Buffer.concat([ledger, restOfLine(readLedger(ledger.length))]);
}

function restOfLine(bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.indexOf("\n") + 1);
}

/**
 * Whether the cache is valid: only `ask` and `announce` events, which change no level, were appended since.
 */
function isUpToDate(summary: Summary): boolean {
  const anchor = Buffer.from(summary.anchor, "base64");
  const start = summary.bytes - anchor.length;
  const rest = readLedger(start);
  if (!rest.subarray(0, anchor.length).equals(anchor)) return false;
  const lines = rest.subarray(anchor.length).toString().split("\n").filter(Boolean);
  if (!lines.every((line) => ["ask", "announce"].includes(parseEvent(line)?.type ?? "torn"))) return false;
  if (rest.length > LONGEST_TAIL_BYTES)
    save({ ...summary, bytes: start + rest.length, anchor: anchorOf(rest) });
  return true;
}

function anchorOf(bytes: Buffer): string {
  return bytes.subarray(-ANCHOR_BYTES).toString("base64");
}

function summaryPath(): string {
  return join(stateFolder(), "standing.cache");
}

function load(): Summary | undefined {
  try {
    const saved: Summary = JSON.parse(readFileSync(summaryPath(), "utf8"));
    const isSound =
      saved.v === FORMAT_VERSION &&
      saved.bytes >= Buffer.byteLength(saved.anchor, "base64") &&
      saved.actors.every(({ level, provenSessions }) => isLevel(level) && Array.isArray(provenSessions));
    return isSound ? saved : undefined;
  } catch {
    return undefined;
  }
}

/** A race may replace a newer summary with an older one. That is harmless, since each records its offset. */
function save(summary: Summary): void {
  const draft = `${summaryPath()}.${process.pid}`;
  try {
    writeFileSync(draft, JSON.stringify(summary), { mode: 0o600 });
    renameSync(draft, summaryPath());
  } catch {
    // The cache is optional: without it the hook is only slower.
  }
}
