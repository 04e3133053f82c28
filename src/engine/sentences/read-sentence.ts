import { ITEM_CODES } from "../../codes/catalogue.ts";
import type { Reading } from "../check.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { couldNotRun } from "../finding.ts";

/** Reads a sentence whole, resolving its keys against the evidence, or not at all. */
export async function readSentence(_sentence: string, _evidence: Evidence): Promise<Reading> {
  return { unreadable: couldNotRun({ code: "unverifiable", missing: ITEM_CODES.unverifiable.fix }) };
}
