import { closeSync, fstatSync, mkdirSync, openSync, readSync, writeSync } from "node:fs";
import { join } from "node:path";
import { entryAt } from "../../system/files.ts";
import { stateFolder } from "../../system/folders.ts";
import { type EventPayload, FORMAT_VERSION, type LedgerEvent } from "./events.ts";

const NEWLINE = 0x0a;

export function ledgerPath(): string {
  return join(stateFolder(), "standing.jsonl");
}

/** Appends an event in a single O_APPEND write. The OS doesn't interleave those, so no lock is needed. */
export function append(actor: string, happening: EventPayload): void {
  const event: LedgerEvent = { v: FORMAT_VERSION, at: new Date().toISOString(), actor, ...happening };
  mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
  const file = openSync(ledgerPath(), "a+", 0o600);
  try {
    const isMidLine = endsMidLine(readRest(file, Math.max(0, fstatSync(file).size - 1)));
    const line = Buffer.from(`${isMidLine ? "\n" : ""}${JSON.stringify(event)}\n`);
    if (writeSync(file, line) < line.length) throw new Error(`No room to write to ${ledgerPath()}.`);
  } finally {
    closeSync(file);
  }
}

/** The ledger from byte `start` to its end. */
export function readLedger(start: number): Buffer {
  if (!entryAt(ledgerPath())) return Buffer.alloc(0);
  const file = openSync(ledgerPath(), "r");
  try {
    return readRest(file, start);
  } finally {
    closeSync(file);
  }
}

export function endsMidLine(bytes: Buffer): boolean {
  return bytes.length > 0 && bytes.at(-1) !== NEWLINE;
}

function readRest(file: number, start: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(file).size - start));
  return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
}
