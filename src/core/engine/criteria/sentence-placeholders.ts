import { type JsonObject, stringifyJson } from "../../lib/json.ts";
import { parseOwnJson } from "../../lib/parse-json.ts";
import type { SingleCheck } from "../check.ts";
import { PLACEHOLDER } from "./placeholders.ts";

const STAND_IN_ORIGIN = "https://placeholder.invalid/";
const STAND_IN = /(?:https:\/\/placeholder\.invalid\/)?placeholder(\d+)standin/g;

/**
 * Quoted text or a URL. A placeholder inside one stands for text; anywhere else it stands for a whole URL.
 */
const LITERAL = /"[^"]*"|“[^“”]*”|「[^「」]*」|(?<!\w)'[^']*'|https?:\/\/\S+|(?<=\})\/\S*/g;

/** Replaces each placeholder with a dummy word or URL, so that the grammar can parse the sentence. */
export function hideInSentence(sentence: string): string {
  const literals = [...sentence.matchAll(LITERAL)];
  let count = 0;
  return sentence.replace(PLACEHOLDER, (_, __, at: number) => {
    const isText = literals.some(({ index, 0: literal }) => index <= at && at < index + literal.length);
    return `${isText ? "" : STAND_IN_ORIGIN}placeholder${count++}standin`;
  });
}

/**
 * Undoes `hideInSentence` in a check parsed from the sentence. Undefined if the check has no placeholders.
 */
export function revealInCheck(check: SingleCheck, sentence: string): JsonObject | undefined {
  const placeholders = sentence.match(PLACEHOLDER) ?? [];
  const hidden = stringifyJson(check);
  const revealed = hidden.replace(STAND_IN, (standIn, n: string) => placeholders[Number(n)] ?? standIn);
  return revealed === hidden ? undefined : parseOwnJson(revealed);
}
