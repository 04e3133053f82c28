import { isJsonObject, type JsonObject } from "../../lib/json.ts";
import type { Evidence } from "../evidence/evidence.ts";
import * as coverageFormats from "./coverage/formats/registry.ts";
import { endOfElement, endOfJson } from "./document-ends.ts";
import * as findingFormats from "./findings/formats/registry.ts";
import type { Format } from "./format.ts";
import { memoizePerEvidence } from "./remember.ts";
import * as testFormats from "./tests/formats/registry.ts";
import { rootOf } from "./xml.ts";

const FORMATS: Format<unknown>[] = [
  ...Object.values(testFormats),
  ...Object.values(coverageFormats),
  ...Object.values(findingFormats),
];
const CANDIDATE_COST = 100;
/** Charged for `<?` and `<!`, after which `rootOf` may scan a few kilobytes for the root element. */
const PROLOG_COST = 4_000;
/** Set above the CPU cost, so that the budget also bounds the memory of many small documents. */
const DOCUMENT_COST = 20_000;

/** A report that was found in a text. */
export interface Document {
  format: Format<unknown>;
  /** What its format read from it. Undefined if it is cut short or malformed. */
  result: unknown;
}

export interface Contents {
  documents: Document[];
  /** The text before each document, and after the last. */
  gaps: string[];
}

/** Reads the XML and JSON reports in a text, which may be one, several joined, or a log that holds some. */
export const findDocuments = memoizePerEvidence(split);

/** Reads a report that was sent as a JSON object instead of as text. */
export const documentOf = memoizePerEvidence(readObject);

/** The documents in the formats of one registry. */
export function documentsIn<Result>(
  registry: Record<string, Format<Result>>,
  documents: readonly Document[],
): { format: Format<Result>; result: Result | undefined }[] {
  const formats: unknown[] = Object.values(registry);
  return documents
    .filter(({ format }) => formats.includes(format))
    .map(({ format, result }) => ({ format: format as Format<Result>, result: result as Result }));
}

/** Whether the text left around the reports has XML or JSON, which must be in a format that we can't read. */
export function holdsOtherDocument(around: string): boolean {
  return /^\uFEFF?(?:<[?\w!]|\{\s*"|\[\s*\{)/m.test(around);
}

function split(content: string, evidence: Evidence): Contents | undefined {
  if (!/[<{]/.test(content)) return undefined;
  const contents: Contents = { documents: [], gaps: [] };
  const nextStart = /^\uFEFF?(?=[<{])|(?=<\?xml )/gm;
  const adjacentStart = /\s*(?=[<{])/y;
  let gapStart = 0;
  for (let at = 0; at < content.length; ) {
    const starts = at === gapStart && matchesAt(adjacentStart, content, at) ? adjacentStart : nextStart;
    if (starts === nextStart && !matchesAt(nextStart, content, at)) break;
    const start = starts.lastIndex;
    evidence.budget.spend(CANDIDATE_COST);
    const { end, document } = (content[start] === "<" ? xmlAt : jsonAt)(content, start, evidence);
    if (document) {
      evidence.budget.spend(DOCUMENT_COST);
      contents.gaps.push(content.slice(gapStart, start));
      contents.documents.push(document);
      gapStart = end;
    }
    at = end;
  }
  contents.gaps.push(content.slice(gapStart));
  return contents.documents.length > 0 ? contents : undefined;
}

function matchesAt(pattern: RegExp, content: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(content);
}

/** The result of trying one position: where the scan resumes, and the report found there, if any. */
interface Candidate {
  end: number;
  document?: Document;
}

function xmlAt(content: string, start: number, { budget }: Evidence): Candidate {
  if (/[?!]/.test(content.charAt(start + 1))) budget.spend(PROLOG_COST);
  const root = rootOf(content, start);
  const format = root && FORMATS.find(({ syntax, sign }) => syntax === "xml" && sign.test(root.opening));
  if (!root || format?.syntax !== "xml") return { end: start + 1 };
  const end = endOfElement(content, root.start, root.name);
  return { end, document: { format, result: format.read(content.slice(start, end), budget) } };
}

function jsonAt(content: string, start: number, evidence: Evidence): Candidate {
  const end = endOfJson(content, start);
  const json = content.slice(start, end);
  const format = FORMATS.find(({ syntax, sign }) => syntax === "json" && sign.test(json));
  if (!format) return { end };
  const opened = evidence.open(json);
  return {
    end,
    document: isJsonObject(opened) ? documentOf(opened, evidence) : { format, result: undefined },
  };
}

function readObject(object: JsonObject, { budget }: Evidence): Document | undefined {
  for (const format of FORMATS) {
    const result = format.syntax === "json" && format.read(object, budget);
    if (result) return { format, result };
  }
  return undefined;
}
