import { Refusal } from "../../codes/refusal.ts";
import { invalid } from "../../codes/validate.ts";
import { isJsonObject, type Json, type JsonObject, stringifyJson } from "../../lib/json.ts";
import { type Text, text } from "../../lib/text.ts";
import { Budget } from "../budget.ts";
import { type Check, isCombination, type Note, singleChecks } from "../check.ts";
import { isJsonPath } from "../evidence/evidence.ts";
import { LIMITS } from "../limits.ts";
import { type Plan, plan } from "../run.ts";
import {
  exampleValue,
  type Filler,
  fillFields,
  fromEvidence,
  isPathField,
  misfit,
  PLACEHOLDER,
  type PlaceholderSlot,
  startsUrl,
} from "./placeholders.ts";
import { readCheck } from "./read-check.ts";
import { type Criterion, listCriteria } from "./read-criteria.ts";
import { hideInSentence, revealInCheck } from "./sentence-placeholders.ts";

/** Criteria whose placeholders, such as `{page}`, each submission fills from its evidence. */
export interface Template {
  /** The criteria as an array. Store this, and hand it to `planFromTemplate`. */
  list: Json[];
  /** The evidence keys that a submission must have, each with a hint such as "<url>". */
  placeholders: Record<string, string>;
  /** How each criterion reads, with sample values in its placeholders. */
  criteria: Criterion[];
}

const SAMPLES: Readonly<Record<string, string>> = { sha256: "0".repeat(64), expect: "200" };

/** Validates criteria as they are posted. Throws a `Refusal` for one that no submission could meet. */
export function readTemplate(sent: Json): Template {
  const list = listCriteria(sent);
  const slots: PlaceholderSlot[] = [];
  const sample: Filler = (slot) => {
    if (slots.push(slot) > LIMITS.checks) throw flawed("criteria", TOO_MANY);
    if (isPathField(slot.field) && isJsonPath(slot.before)) throw flawed("criteria", IN_JSON_PATH);
    return startsUrl(slot) ? "https://example.com" : (SAMPLES[slot.field] ?? "1");
  };
  const { criteria } = fill(list, undefined, sample);
  for (const criterion of criteria) {
    if ("unreadable" in criterion && criterion.unreadable.code === "unverifiable") {
      throw flawed(criterion.path, UNREADABLE);
    }
  }
  const placeholders = Object.fromEntries(slots.map((slot) => [slot.name, exampleValue(slot)]));
  return { list, placeholders, criteria };
}

/**
 * The plan for one submission. A value that is absent or doesn't fit is `invalid_request`. A filled check's
 * claim and `missing` can quote a value (of a URL, only its origin), so store neither.
 */
export function planFromTemplate(list: readonly Json[], evidence: JsonObject): Plan {
  const filler = fromEvidence(evidence);
  const slots: PlaceholderSlot[] = [];
  try {
    return fill(list, evidence, (slot) => {
      slots.push(slot);
      return filler(slot);
    });
  } catch (error) {
    // The template was valid when it was posted, so blame a value in the check that was filled last.
    if (!(error instanceof Refusal) || error.code !== "invalid_criterion") throw error;
    const slot = slots.findLast(({ field }) => error.details.path?.endsWith(`.${field}`)) ?? slots.at(-1);
    throw slot ? misfit(slot) : error;
  }
}

/** Sentences are parsed before values are filled in, so that a value can never change how one is parsed. */
function fill(list: readonly Json[], evidence: JsonObject | undefined, filler: Filler): Plan {
  const budget = new Budget();
  const prepared: Json[] = [];
  for (const [index, sent] of list.entries()) {
    const sentence = sentenceOf(sent);
    const path = `criteria[${index}]`;
    budget.startCheck();
    prepared.push(sentence === undefined ? fillSent(sent, path, filler, budget) : hideInSentence(sentence));
  }
  const planned = plan({ criteria: prepared, evidence }, { isTemplate: !evidence, budget });
  const criteria: Criterion[] = [];
  for (const [index, criterion] of planned.criteria.entries()) {
    const sent = list[index] as Json;
    const sentence = sentenceOf(sent);
    if (stringifyJson(sent).search(PLACEHOLDER) < 0) criteria.push(criterion);
    else if (sentence === undefined) criteria.push(withUrlsHidden(criterion));
    else criteria.push(withUrlsHidden(fillSentence({ ...criterion, text: sentence }, filler, budget)));
  }
  return { ...planned, list: [...list], criteria };
}

function sentenceOf(sent: Json): string | undefined {
  const sentence = isJsonObject(sent) && Object.keys(sent).length === 1 ? sent.text : sent;
  return typeof sentence === "string" ? sentence : undefined;
}

/** Fills a check object, titled or bare. What is malformed is left for `plan` to refuse. */
function fillSent(sent: Json, path: string, filler: Filler, budget: Budget, depth = 0): Json {
  if (!isJsonObject(sent)) return sent;
  if (!("type" in sent)) {
    return sent.check ? { ...sent, check: fillSent(sent.check, `${path}.check`, filler, budget) } : sent;
  }
  if (sent.type !== "all" && sent.type !== "any") {
    const filled = fillFields(sent, filler);
    readCheck(filled, path, budget);
    return filled;
  }
  if (!Array.isArray(sent.of) || depth === LIMITS.nesting) return sent;
  const of = sent.of.map((part, index) => fillSent(part, `${path}.of[${index}]`, filler, budget, depth + 1));
  return { ...sent, of };
}

function fillSentence(criterion: Criterion & { text: string }, filler: Filler, budget: Budget): Criterion {
  if ("unreadable" in criterion) return criterion;
  budget.startCheck();
  const notes = new Map<Check, Note>();
  const fillSlot: Filler = (slot) => {
    // Too late to fill a key: the parser has already looked it up under the placeholder's dummy name.
    if (isPathField(slot.field)) throw flawed(criterion.path, AS_KEY);
    return filler(slot);
  };
  const fillCheck = (check: Check): Check => {
    if (isCombination(check)) {
      return { ...check, of: check.of.map(fillCheck) };
    }
    const revealed = revealInCheck(check, criterion.text);
    const filled = revealed ? readCheck(fillFields(revealed, fillSlot), criterion.path, budget) : check;
    notes.set(filled, criterion.notes?.get(check) ?? {});
    return filled;
  };
  return { ...criterion, check: fillCheck(criterion.check), notes };
}

function withUrlsHidden(criterion: Criterion): Criterion {
  if ("unreadable" in criterion) return criterion;
  const notes = singleChecks(criterion.check).map((check): [Check, Note] => [
    check,
    { ...criterion.notes?.get(check), urlFromEvidence: true },
  ]);
  return { ...criterion, notes: new Map(notes) };
}

function flawed(path: string, problem: Text): Refusal {
  const example = { type: "url_contains", url: "{page}", contains: "{title}" };
  return invalid({ code: "invalid_criterion", path, example }, problem);
}

const TOO_MANY = text(`hold over ${LIMITS.checks} placeholders.`, `中的占位符超过 ${LIMITS.checks} 个。`);
const IN_JSON_PATH = text(
  "have a placeholder inside a JSONPath, where a value could rewrite the query.",
  "在 JSONPath 中使用了占位符，其取值可能改写查询。",
);
const AS_KEY = text(
  "has a placeholder where a key or a command belongs. Write it as a check object.",
  "在键名或命令的位置使用了占位符。请改写为检查对象。",
);
const UNREADABLE = text(
  "cannot be read, so no submission could meet it. In a sentence, a placeholder stands for a URL or for text.",
  "无法读懂，任何提交都不可能满足它。句子中的占位符只能代表网址或文本。",
);
