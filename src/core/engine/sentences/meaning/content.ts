import type { Evidence } from "../../evidence/evidence.ts";
import type { Found } from "../syntax/match.ts";
import type { Name } from "../syntax/names.ts";
import { type ClauseSubject, isName } from "../syntax/slots.ts";
import type { Value } from "../syntax/values.ts";
import { isPhrase } from "../words/letters.ts";
import { resultsOf } from "./commands.ts";
import { allOf, type Fields, type Meaning, negated } from "./draft.ts";
import { equals } from "./equality.ts";
import { noResult } from "./exit-codes.ts";
import { checkOnKey, findKey, type Key, keyOf } from "./keys.ts";
import { isPage, onPage } from "./pages.ts";
import { isDocument } from "./presence.ts";

/** A plural such as "Secrets" or "TYPOS" describes content, and is not literal text, whatever its case. */
const PLURAL = /^[a-z]{4,}(?<![sui])s$/i;
const ADDRESS_NAME = /(?:^| )(?:url|uri|href|link|address|[链鏈連] [接結]|[地网網] 址)$/;

/** "README mentions Install", "https://example.com shows "Ready"". */
export function contains(subject: ClauseSubject, value: Value, found: Found, evidence: Evidence): Meaning {
  if (!isLiteral(value, found)) return undefined;
  const isLowerCaseWord = value.form === "bare" && /^[a-z]+$/.test(value.text);
  const ignore_case = found.ANY_CASE || isLowerCaseWord || undefined;
  const fields = { contains: value.text, ignore_case, ...negated(found.negations > 0) };
  if (isPage(subject, evidence) && !isAboutAddress(subject, value, found, evidence))
    return onPage(subject, { type: "url_contains", ...fields, render: found.RENDERED }, evidence);
  if (!isName(subject) || found.RENDERED) return undefined;
  const key = findKey(subject, evidence);
  if (key && Array.isArray(key.value) && found.negations === 0) return listHolds(key, value, evidence);
  // "The page shows 错误提示" describes behaviour, and is not about a key that was forgotten.
  const isProse = value.form === "bare" && !subject.isIdentifier && !isDocument(subject);
  if (!key && isProse) return undefined;
  return onText(subject, { type: "text_contains", ...fields }, evidence);
}

/**
 * Whether "contains" is about a URL's own text, not its page. It is if the key is named like `deploy_url`, or
 * if the URL itself holds the path or the forbidden text.
 */
function isAboutAddress(subject: ClauseSubject, { text }: Value, found: Found, evidence: Evidence): boolean {
  if (!isName(subject) || found.BODY || found.isInherited) return false;
  if (ADDRESS_NAME.test(subject.terms.join(" "))) return true;
  const address = String(findKey(subject, evidence)?.value);
  return (found.negations > 0 || text.includes("/")) && address.toLowerCase().includes(text.toLowerCase());
}

function listHolds(key: Key, { text, quantity }: Value, evidence: Evidence): Meaning {
  const steps = evidence.keys.includes(key.path) ? [key.path] : key.path.split(".");
  if (steps.length > 1 && steps.some((step) => /^\d+$|\[/.test(step))) return undefined;
  const list = steps.map((step) => `[${JSON.stringify(step)}]`).join("");
  const asNumber = quantity && !quantity.unit ? ` || @==${quantity.amount}` : "";
  const path = `$${list}[?@==${JSON.stringify(text)}${asNumber}]`;
  return checkOnKey({ ...key, path }, { type: "count_min", min: 1 });
}

/**
 * Whether words are the text to look for, and not a description of it. "Contains no secrets" is not
 * shown by the word "secrets" being absent, so under negation only what looks like code will do.
 */
function isLiteral({ form, text, role, name, quantity }: Value, found: Found): boolean {
  if (form !== "bare") return form !== "regex";
  const isNegated = found.negations > 0;
  if (role === "PROSE" || !(name.isNoun || quantity) || (isNegated && isPhrase(text))) return false;
  if (found.WORDING) return true;
  // After "has", only an upper-case marker such as TODO is literal text. "Has TODOs" is a description.
  const speaksOfText = found.CONTAIN || found.MENTION || found.APPEARS || /^[A-Z_]{2,}$/.test(text);
  if (!speaksOfText || /^[A-Z]+s$/.test(text)) return false;
  if (role === "STATE" || role === "ALARM") return true;
  if (/^[a-z-]+$/.test(text)) return found.MENTION === true && !(isNegated && text.endsWith("s"));
  return !isNegated || found.MENTION === true || !PLURAL.test(text);
}

export function matches(name: Name, value: Value, found: Found, evidence: Evidence): Meaning {
  const [, body, flags = ""] = /^\/(.+)\/([a-z]*)$/s.exec(value.text) ?? [];
  const isPattern = body !== undefined || found.PATTERN || /[\\^$*+?[(|{]/.test(value.text);
  if (value.form === "quote" && !isPattern && found.negations === 0)
    return equals(name, value, { isNegated: false, isExplicit: true }, evidence);
  if (value.form === "bare" || value.form === "url" || !isPattern || /[^gimsu]/.test(flags)) return undefined;
  const modes = flags.replace(/[giu]/g, "");
  const pattern = `${modes && `(?${modes})`}${body ?? value.text}`;
  const ignore_case = flags.includes("i") || found.ANY_CASE;
  return onText(
    name,
    { type: "text_matches", pattern, ignore_case, ...negated(found.negations > 0) },
    evidence,
  );
}

/** "Starts with" and "ends with". */
export function startsOrEndsWith(name: Name, value: Value, found: Found, evidence: Evidence): Meaning {
  const isDescribed = found.negations > 0 || value.role === "PROSE" || isPhrase(value.text);
  if (value.form === "regex" || (value.form === "bare" && isDescribed)) return undefined;
  const literal = value.text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = found.STARTS || found.STARTING ? String.raw`\A${literal}` : String.raw`${literal}\n?\z`;
  return onText(name, { type: "text_matches", pattern, ...negated(found.negations > 0) }, evidence);
}

export function hashes(
  subject: ClauseSubject,
  sha256: string,
  isNegated: boolean,
  evidence: Evidence,
): Meaning {
  const fields = { sha256, ...negated(isNegated) };
  if (!isName(subject)) return onPage(subject, { type: "url_sha256", ...fields }, evidence);
  const key = keyOf(subject, evidence);
  return key && checkOnKey(key, { type: "hash_matches", ...fields });
}

/** A check on a key's text, or on what a command printed. */
function onText(name: Name, fields: Fields, evidence: Evidence): Meaning {
  if (name.isCommandLine) {
    const results = resultsOf(name, evidence) ?? [];
    return (
      allOf(results.map((result) => checkOnKey(result, fields))) ?? noResult(name.text, fields, evidence)
    );
  }
  const key = keyOf(name, evidence);
  return key && checkOnKey(key, fields);
}
