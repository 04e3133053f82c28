import { isJsonObject, type Json, type JsonObject } from "../../lib/json.ts";
import { cut, type Text, text } from "../../lib/text.ts";
import { textOf } from "../evidence/command.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { keysOf } from "../evidence/keys.ts";
import { binaryContent } from "../evidence/values.ts";
import type { Finding } from "../finding.ts";
import { decodedText } from "../reports/decode.ts";
import type { Findings } from "./kind.ts";
import { eachMatch, type PathOf, wrongType } from "./matches.ts";

const FILE_COST = 400;

const TEXT_OR_OUTPUT: Text = text("text, or a command result with its output", "文本，或带输出的命令结果");

/** `name` is the path that led to the text or, in a folder, the file's name. */
type JudgeText = (content: string, name: string) => Finding;

/** Judges each text that a path leads to: a string, a command's output, or every file of a folder. */
export function eachText(place: PathOf, evidence: Evidence, judge: JudgeText): Findings {
  const selection = evidence.select(place.path);
  const [only = null] = selection.found && !selection.plural ? selection.values : [];
  if (isFolder(only, evidence)) return eachFile(only, evidence, judge);
  const judgeValue = (value: Json): Finding => {
    const content = textOf(value, evidence);
    return content === undefined ? wrongType(place.path, value, TEXT_OR_OUTPUT) : judge(content, place.path);
  };
  return eachMatch(place, evidence, judgeValue, { selection });
}

/** An object of files by name, as the command line sends for a folder or a glob. */
function isFolder(value: Json, evidence: Evidence): value is JsonObject {
  if (!isJsonObject(value)) return false;
  const isFile = (name: string, content: Json = null): boolean =>
    /[./]/.test(name) && (typeof content === "string" || binaryContent(content, evidence) !== undefined);
  return keysOf(value).length > 0 && keysOf(value).every((name) => isFile(name, value[name]));
}

function* eachFile(folder: JsonObject, evidence: Evidence, judge: JudgeText): Iterable<Finding> {
  for (const name of keysOf(folder)) {
    evidence.budget.spend(FILE_COST);
    const [file, shown] = [folder[name] as Json, cut(name, 120)];
    const content = decodedText(file, evidence);
    const finding =
      content === undefined ? wrongType(shown, file, text("text", "文本")) : judge(content, shown);
    // Put the file's name in `actual`, so that a negated check can say which file matched.
    yield finding.outcome === "met" ? { ...finding, actual: `${name}: ${finding.actual}` } : finding;
  }
}
