import { ITEM_CODES } from "../../codes/catalogue.ts";
import { Refusal } from "../../codes/refusal.ts";
import { rememberRecent } from "../../lib/remember-recent.ts";
import { cut, hasHan, joinTexts, type Text, text } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import { hasHistory } from "../change/no-base.ts";
import type { Check, Note, Reading } from "../check.ts";
import { titleForbids } from "../criteria/list.ts";
import { readCheck } from "../criteria/read-check.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { couldNotRun } from "../finding.ts";
import { LIMITS } from "../limits.ts";
import { type Parse, parse } from "./grammar/parse.ts";
import { type Draft, partsOf } from "./meaning/draft.ts";
import { undecorated } from "./words/decoration.ts";
import { Sentence } from "./words/sentence.ts";
import { tokenize } from "./words/tokens.ts";

/** One sentence may not use up the checks of the whole call. */
const MOST_CHECKS = LIMITS.checks / 4;

const UNREADABLE = text(
  "The sentence could not be read as a check. Use the object form, or tie it to something checkable with =>.",
  "无法把这句话读成一项检查。请改用对象形式，或用 => 把它关联到可检查的内容。",
);
const TITLE_ADVICE = text(
  "If it is a title, start it with # or end it with a colon.",
  "如果这是标题，请以 # 开头或以冒号结尾。",
);
const FORBIDDING_ADVICE = text(
  'If it heads a list, its items would be read as required. Reword it, and have each item say what must not hold, as in: notes does not contain "TODO".',
  '如果这是列表的标题，其下各项会被当作必须满足的要求。请改写标题，并在每一项中写明不得出现什么，如：notes 不包含 "TODO"。',
);
const TOO_MANY = text(`It makes over ${MOST_CHECKS} checks.`, `它包含的检查超过 ${MOST_CHECKS} 项。`);

/** Cached: agents resend the same sentences, and tokenizing doesn't depend on the evidence. */
const cachedCheckablePart = rememberRecent(checkablePart, { most: 200, longest: 160 });

/**
 * Parses a sentence into a check, resolving its keys in the evidence. If any part is unreadable, all of it
 * is.
 */
export function readSentence(written: string, evidence: Evidence): Reading {
  const sentence = cachedCheckablePart(written);
  const parsed = bestParse(sentence, evidence);
  if ("unread" in parsed) {
    const { start, end } = parsed.unread;
    const clause = cut(
      sentence.source.slice(sentence.tokens[start]?.start, sentence.tokens[end - 1]?.end),
      120,
    );
    const cause = text(`Could not read "${clause}".`, `无法读懂“${clause}”。`);
    return unreadable(cause, titleAdvice(written));
  }
  if (partsOf(parsed.draft).length > MOST_CHECKS) return unreadable(TOO_MANY);
  try {
    const notes = new Map<Check, Note>();
    return { check: validated(parsed.draft, notes, evidence.budget), notes };
  } catch (error) {
    if (error instanceof Refusal) return unreadable(error.details.message ?? UNREADABLE);
    throw error;
  }
}

/**
 * "The existing tests still pass" is about the change if there is one, and otherwise about a test report.
 * Outside a repository, if its keys are missing too, the change reading wins: "no base" is the more useful
 * error.
 */
function bestParse(sentence: Sentence, evidence: Evidence): Parse {
  const { change } = evidence;
  if (hasHistory(change)) return parse(sentence, evidence, true);
  const plain = parse(sentence, evidence, false);
  if ("draft" in plain && !(change && partsOf(plain.draft).some(({ isGuess }) => isGuess))) return plain;
  const ofChange = parse(sentence, evidence, true);
  return "draft" in ofChange ? ofChange : plain;
}

/** Tokenizes the sentence or, for `<title> => <sentence>`, only the right side. */
function checkablePart(written: string): Sentence {
  let source = undecorated(written);
  let tokens = tokenize(source);
  const arrow = tokens.find(({ form }) => form === "=>" || form === "⇒");
  if (arrow) {
    source = undecorated(source.slice(arrow.end));
    tokens = tokenize(source);
  }
  return new Sentence(source, tokens);
}

/** Validates each part as if it had been sent as an object, which also fills in its defaults. */
function validated(draft: Draft, notes: Map<Check, Note>, budget: Budget): Check {
  if ("of" in draft) {
    return { type: draft.type, of: draft.of.map((part) => validated(part, notes, budget)) };
  }
  const fields: Record<string, unknown> = {};
  for (const name in draft.fields) if (draft.fields[name] !== undefined) fields[name] = draft.fields[name];
  // A blocked URL check never runs and may have no valid URL, so it isn't validated.
  const lacksUrl = draft.note?.obstacle && "url" in fields;
  const check = lacksUrl ? (fields as Check) : readCheck(fields, "check", budget);
  if (draft.note) notes.set(check, draft.note);
  return check;
}

function unreadable(cause: Text, advice: readonly Text[] = []): Reading {
  const next = joinTexts([cause, ITEM_CODES.unverifiable.fix, ...advice]);
  return { unreadable: couldNotRun({ code: "unverifiable", missing: UNREADABLE, next }) };
}

function titleAdvice(line: string): Text[] {
  const isTitle = looksLikeTitle(line);
  if ((isTitle || /^#|[:：][*_]{0,3}$/.test(line)) && titleForbids(line)) return [FORBIDDING_ADVICE];
  return isTitle ? [TITLE_ADVICE] : [];
}

function looksLikeTitle(line: string): boolean {
  const isSentence = /[.。!！?？"`>]/.test(line) || [...line].filter(hasHan).length > 6;
  const words = line.trim().split(/\s+/);
  const isCapitalized = words.length <= 8 && words.every((word) => word.length <= 3 || !/^[a-z]/.test(word));
  return !isSentence && (words.length <= 3 || isCapitalized);
}
