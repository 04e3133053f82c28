import { isJsonObject, type Json } from "../../lib/json.ts";
import { commandResult } from "../evidence/command.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { isMeantAsJson } from "../evidence/values.ts";
import { decodedText } from "./decode.ts";
import { documentOf, documentsIn, findDocuments, holdsOtherDocument } from "./documents.ts";
import type { Format } from "./format.ts";
import { plainText } from "./lines.ts";

type Registry<Result> = Record<string, Format<Result>>;

/**
 * Finds the reports of one registry's formats in a text, an object, a list or a command's output. A malformed
 * report gives `undefined`, and so does an unreadable document or list entry next to a report.
 */
export function reportsIn<Result>(
  value: Json,
  registry: Registry<Result>,
  evidence: Evidence,
): (Result | undefined)[] {
  const content = decodedText(value, evidence);
  if (content !== undefined) return reportsInText(plainText(content), registry, evidence);
  if (Array.isArray(value)) {
    const parts = value.map((entry) => reportsIn(entry, registry, evidence));
    return parts.some((part) => part.length > 0)
      ? parts.flatMap((part) => (part.length > 0 ? part : [undefined]))
      : [];
  }
  if (!isJsonObject(value)) return [];
  const document = documentOf(value, evidence);
  const { output, streams } = commandResult(value, evidence) ?? {};
  const outputs = streams ? [streams.stdout, streams.stderr] : [output ?? ""];
  return [
    ...documentsIn(registry, document ? [document] : []).map(({ result }) => result),
    ...outputs.flatMap((printed) => (printed ? reportsIn(printed, registry, evidence) : [])),
  ];
}

function reportsInText<Result>(
  content: string,
  registry: Registry<Result>,
  evidence: Evidence,
): (Result | undefined)[] {
  const { documents = [], gaps = [content] } = findDocuments(content, evidence) ?? {};
  const around = gaps.join("\n");
  const reports = [
    ...documentsIn(registry, documents).map(({ result }) => result),
    ...Object.values(registry).flatMap((format) =>
      format.syntax === "text" && format.sign.test(around) ? [format.read(around, evidence.budget)] : [],
    ),
  ];
  if (reports.length > 0) return holdsOtherDocument(around) ? [...reports, undefined] : reports;
  const opened = documents.length === 0 && isMeantAsJson(content) ? evidence.open(content) : content;
  return typeof opened === "string" ? [] : reportsIn(opened, registry, evidence);
}
