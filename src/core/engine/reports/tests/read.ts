import { isJsonObject, type Json, type JsonObject } from "../../../lib/json.ts";
import { type CommandResult, commandResult } from "../../evidence/command.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { decodedText } from "../decode.ts";
import { documentOf, findDocuments } from "../documents.ts";
import { plainText } from "../lines.ts";
import { memoizePerEvidence } from "../remember.ts";
import { readCounts, startsCounts } from "./counts.ts";
import { mergeSameRun, readDocuments, readJoined } from "./joined.ts";
import { faultsInOutput, readLog } from "./log.ts";
import { Tally, tallyOf, totalOf } from "./tally.ts";

/** A list is not a list of reports if none of its first entries is one. */
const LIST_PROBE = 20;
const ENTRY_COST = 100;
/** Set above the CPU cost, so that the budget also bounds the memory of many small reports. */
const REPORT_COST = 5_000;
const STARTS_JSON = /^\s*(?:\{\s*"|\[\s*["{[\]])/;
const UNKNOWN = new Tally().addFault("unknown");

const readOnce = memoizePerEvidence(readValue);

/** Parses a value as test results, with caching. `formats` is empty if it is not a test report. */
export function readTests(value: Json, evidence: Evidence): Tally {
  return readOnce(value, evidence) ?? UNKNOWN;
}

function readValue(value: Json, evidence: Evidence): Tally | undefined {
  const content = decodedText(value, evidence);
  let tally: Tally | undefined;
  if (content !== undefined) tally = readText(plainText(content), evidence);
  else if (Array.isArray(value)) tally = readList(value, evidence);
  else if (isJsonObject(value)) tally = readObject(value, evidence);
  if (tally) evidence.budget.spend(REPORT_COST);
  return tally;
}

function readText(content: string, evidence: Evidence): Tally | undefined {
  const contents = findDocuments(content, evidence);
  if (contents) return readJoined(contents, evidence.budget);
  return readLog(content, evidence.budget) ?? readJsonText(content, evidence);
}

function readJsonText(content: string, evidence: Evidence): Tally | undefined {
  if (!STARTS_JSON.test(content)) return undefined;
  const opened = evidence.open(content);
  if (typeof opened !== "string") return readOnce(opened, evidence);
  return startsCounts(content) ? tallyOf("JSON").addFault("malformed") : undefined;
}

function readList(entries: Json[], evidence: Evidence): Tally | undefined {
  const tally = new Tally();
  for (const [index, entry] of entries.entries()) {
    if (index === LIST_PROBE && tally.formats.size === 0) break;
    const part = readTests(entry, evidence);
    evidence.budget.spend(ENTRY_COST + part.cases.length);
    tally.add(part);
    if (totalOf(part.counts) === 0 && part.faults.size === 0) tally.addFault("empty_run");
  }
  return tally.formats.size > 0 || entries.length === 0 ? tally : undefined;
}

function readObject(object: JsonObject, evidence: Evidence): Tally | undefined {
  const document = documentOf(object, evidence);
  const [structured, counted] = [document && readDocuments([document]), readCounts(object)];
  const report = structured && counted ? mergeSameRun(structured, counted) : (structured ?? counted);
  const result = commandResult(object, evidence);
  if (!result) return report;
  const printed = readOutput(result, evidence);
  return withExitCode(report ? mergeSameRun(report, printed) : new Tally().add(printed), result, evidence);
}

/** XML or JSON on stdout is read by itself, since a warning joined to it would make it malformed. */
function readOutput({ output = "", streams }: CommandResult, evidence: Evidence): Tally {
  if (streams && holdsDocument(plainText(streams.stdout), evidence)) {
    const report = readTests(streams.stdout, evidence);
    const printed = readTests(streams.stderr, evidence);
    const tally = mergeSameRun(report, printed);
    return printed.formats.size > 0 ? tally : tally.addFaults(faultsInOutput(plainText(streams.stderr)));
  }
  return readTests(output, evidence);
}

function holdsDocument(content: string, evidence: Evidence): boolean {
  return (
    startsCounts(content) || readDocuments(findDocuments(content, evidence)?.documents ?? []) !== undefined
  );
}

function withExitCode(tally: Tally, { exitCode, streams }: CommandResult, evidence: Evidence): Tally {
  if (exitCode !== 0) return tally.addFault("exit_code", `exit code ${exitCode ?? "unknown"}`);
  if (!streams || !tally.faults.has("trailing_error")) return tally;
  // stderr is joined after stdout, so an error that a test logged may only seem to follow the summary.
  const alone = [streams.stdout, streams.stderr].map((stream) => readTests(stream, evidence));
  if (!alone.some(({ runs, faults }) => runs > 0 && faults.has("trailing_error")))
    tally.faults.delete("trailing_error");
  return tally;
}
