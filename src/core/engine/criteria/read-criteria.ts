import * as z from "zod";
import { Refusal } from "../../codes/refusal.ts";
import { invalid, validate } from "../../codes/validate.ts";
import { utf8 } from "../../lib/bytes.ts";
import { isJsonObject, type Json, mostBytesOf, stringifyJson } from "../../lib/json.ts";
import { parseJson } from "../../lib/parse-json.ts";
import { isLongerThan, type Text, text } from "../../lib/text.ts";
import { TooCostly } from "../budget.ts";
import { type Reading, singleChecks } from "../check.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { tooCostly } from "../finding.ts";
import { LIMITS } from "../limits.ts";
import { readSentence } from "../sentences/read-sentence.ts";
import { splitList } from "./list.ts";
import { readCheck } from "./read-check.ts";

export type Criterion = Reading & {
  /** The caller's own words, where there are any. */
  text?: string;
  /** The check object that was sent. Absent for a sentence. */
  sentCheck?: Json;
  /** The location in the request, such as `criteria[2].check`. */
  path: string;
};

const code = "invalid_criterion";
const titledSchema = z.strictObject({ text: z.string().optional(), check: z.unknown().optional() });
const EXAMPLE = { text: "there is a changelog", check: { type: "evidence_present", key: "changelog" } };

/**
 * Normalizes the criteria to an array and enforces the limits. A record's `criteria_sha256` hashes this
 * array.
 */
export function listCriteria(sent: Json, most: number = LIMITS.criteria): Json[] {
  const mostBytes = (LIMITS.criteriaBytes * most) / LIMITS.criteria;
  const bytes = (): number => utf8(typeof sent === "string" ? sent : stringifyJson(sent)).length;
  if (mostBytesOf(sent) > mostBytes && bytes() > mostBytes) {
    const size = mostBytes / 1024;
    throw tooLarge("criteria", text(`The criteria are over ${size} KiB.`, `标准总大小超过 ${size} KiB。`));
  }
  const list = typeof sent === "string" ? listIn(sent) : sent;
  if (Array.isArray(list) && list.length >= 1 && list.length <= most) return list;
  throw invalid(
    { code: "invalid_request", path: "criteria", example: ["there must be a changelog", "no errors"] },
    Array.isArray(list)
      ? text(
          `must hold 1 to ${most} criteria, not ${list.length}.`,
          `须有 1 到 ${most} 条，现有 ${list.length} 条。`,
        )
      : text("must be a list, or one string that holds a list.", "必须是数组，或写有列表的一个字符串。"),
  );
}

/** Tries JSON before Markdown, because language models often send an array serialized as a string. */
function listIn(source: string): Json[] {
  const parsed = parseJson(source);
  return "value" in parsed && Array.isArray(parsed.value)
    ? parsed.value
    : splitList(source).map(({ text }) => text);
}

/** Turns sentences and objects into checks. Throws a `Refusal` for a criterion that is malformed. */
export function readCriteria(list: readonly Json[], evidence: Evidence): Criterion[] {
  const criteria: Criterion[] = [];
  const mostChecks = LIMITS.checks * Math.ceil(list.length / LIMITS.criteria);
  let checks = 0;
  for (const sent of list) {
    evidence.budget.startCheck();
    const criterion = readCriterion(sent, `criteria[${criteria.length}]`, evidence);
    checks += "check" in criterion ? singleChecks(criterion.check).length : 0;
    if (checks > mostChecks) {
      throw tooLarge(
        "criteria",
        text(`The criteria hold over ${mostChecks} checks.`, `标准中的检查超过 ${mostChecks} 项。`),
      );
    }
    criteria.push(criterion);
  }
  return criteria;
}

function readCriterion(sent: Json, path: string, evidence: Evidence): Criterion {
  if (typeof sent === "string") return fromSentence(sent, path, evidence);
  if (!isJsonObject(sent)) {
    throw invalid(
      { code, path, example: EXAMPLE },
      text("must be a sentence or an object.", "必须是一句话或一个对象。"),
    );
  }
  if ("type" in sent || !("text" in sent || "check" in sent)) {
    return fromObject(sent, path, evidence);
  }
  const { text: title, check } = validate(titledSchema, sent, { code, path, example: EXAMPLE });
  if (check === undefined) return fromSentence(title ?? "", `${path}.text`, evidence);
  limitLength(title ?? "", `${path}.text`);
  return fromObject(check as Json, `${path}.check`, evidence, title || undefined);
}

function fromObject(sentCheck: Json, path: string, { budget }: Evidence, title?: string): Criterion {
  return { check: readCheck(sentCheck, path, budget), sentCheck, text: title, path };
}

function fromSentence(sentence: string, path: string, evidence: Evidence): Criterion {
  limitLength(sentence, path);
  if (sentence.trim() === "")
    throw invalid({ code, path, example: EXAMPLE.text }, text("is blank.", "是空白的。"));
  try {
    return { ...readSentence(sentence, evidence), text: sentence, path };
  } catch (error) {
    if (error instanceof TooCostly) return { unreadable: tooCostly(), text: sentence, path };
    throw error;
  }
}

function limitLength(words: string, path: string): void {
  const most = LIMITS.criterionCharacters;
  if (isLongerThan(words, most))
    throw tooLarge(path, text(`${path} is over ${most} characters.`, `${path} 超过 ${most} 个字符。`));
}

function tooLarge(path: string, message: Text): Refusal {
  return new Refusal("too_large", { path, message });
}
