import type { Json } from "../../../../lib/json.ts";
import type { Evidence } from "../../../evidence/evidence.ts";
import { type Meaning, negated } from "../../meaning/draft.ts";
import { onPage } from "../../meaning/pages.ts";
import type { Found } from "../../syntax/match.ts";
import type { Name } from "../../syntax/names.ts";
import { MILLISECONDS } from "../../syntax/numbers.ts";
import { type ClauseSubject, isName } from "../../syntax/slots.ts";
import type { Value } from "../../syntax/values.ts";
import { eachOf, isChoice, type Rule } from "../rule.ts";

const CONTENT_TYPE = /^content-type$/i;

/** What can be said of a URL. */
export const PAGE_RULES: Rule<ClauseSubject>[] = [
  {
    // responds with HTTP 200 OK within 500 ms
    pattern: `(RETURN | HAVE | REACHABLE? WITH)? POSSESSIVE? ARTICLE? STATUS? (MODAL? is)?
      EITHER? $statuses (REASON | OPEN REASON CLOSE)? (STATUS | BODY)? (WITHIN $number)? RENDERED?`,
    heeds: ["NOT", "STATUS", "BODY", "RENDERED"],
    mean: (subject, found, evidence) => {
      const statuses = found.statuses?.items ?? [];
      const isSeveralAtOnce = statuses.length > 1 && !found.NOT && !isChoice(found.statuses, found);
      const hasVerb =
        found.RETURN || found.STATUS || found.WITH || (!isName(subject) && (found.BE || found.IS));
      if (isSeveralAtOnce || !hasVerb) return undefined;
      return answers(subject, statuses, found, evidence);
    },
  },
  {
    // is reachable; 在 500 毫秒内返回 200
    pattern: "REACHABLE (WITHIN $number)? | $number OR_LESS RETURN $statuses?",
    mean: (subject, found, evidence) => answers(subject, found.statuses?.items ?? ["2xx"], found, evidence),
  },
  {
    pattern: "REDIRECTS $value",
    mean: (subject, { value }, evidence) =>
      /^(?:https?:\/)?\//.test(value?.text ?? "")
        ? onPage(subject, { type: "url_status", expect: "2xx", final_url: value?.text }, evidence)
        : undefined,
  },
  {
    // has a Cache-Control header containing "no-store"
    pattern: `(HAVE | RETURN | CONTAIN | PROVIDE | WITH | POSSESSIVE)? NO? ARTICLE?
      (HEADER COLON? $header | $header HEADER) (MODAL? (CONTAIN | WITH | is) $value)?
      | POSSESSIVE? HEADER PLACE? MODAL? (CONTAIN | HAVE) $header`,
    heeds: ["NOT", "BODY"],
    mean: hasHeader,
  },
  {
    // has Content-Type application/json
    pattern: "(HAVE | RETURN | WITH | POSSESSIVE)? ARTICLE? $header MODAL? (is | CONTAIN)? $value",
    mean: (subject, found, evidence) =>
      CONTENT_TYPE.test(found.header ?? "") && found.value?.text.includes("/")
        ? hasHeader(subject, found, evidence)
        : undefined,
  },
  {
    // returns JSON where status is "ok"
    pattern: `(RETURN | HAVE | WITH | POSSESSIVE)? ARTICLE? JSON (WHERE | HAVE | POSSESSIVE | PLACE)?
      $name (MODAL? is)? $value | (RETURN | HAVE | WITH) $name MODAL? (EQUALS | COLON | BE) $value`,
    heeds: ["BODY"],
    mean: (subject, { name, value, BE, EQUALS, OF, COLON }, evidence) =>
      BE || EQUALS || OF || COLON || value?.form === "quote"
        ? fieldIs(subject, (name as Name).core, value as Value, evidence)
        : undefined,
  },
  {
    // returns "pong"
    pattern: "RETURN BODY? $values",
    heeds: ["BODY"],
    mean: (subject, found, evidence) =>
      eachOf(found.values, found, ({ form, text }) =>
        form === "quote" ? onPage(subject, { type: "url_contains", contains: text }, evidence) : undefined,
      ),
  },
];

function answers(subject: ClauseSubject, statuses: Json[], found: Found, evidence: Evidence): Meaning {
  const { number, NOT, RENDERED } = found;
  const factor = MILLISECONDS.get(number?.unit ?? "");
  if (number && (!factor || NOT)) return undefined;
  const fields = {
    expect: statuses.length === 1 ? statuses[0] : statuses,
    max_ms: factor && Number(number?.amount) * factor,
    render: RENDERED,
  };
  return onPage(subject, { type: "url_status", ...fields, ...negated(NOT === true) }, evidence);
}

export function hasHeader(subject: ClauseSubject, found: Found, evidence: Evidence): Meaning {
  const { header, value, negations } = found;
  // `url_header` only tests for a substring, so it can't show that a header "is" a value.
  const isExact = value && !(found.CONTAIN || found.WITH) && !CONTENT_TYPE.test(header ?? "");
  if (value && (isExact || negations > 0 || !isLiteral(value))) return undefined;
  const fields = { name: header, contains: value?.text, ...negated(negations > 0) };
  return onPage(subject, { type: "url_header", ...fields }, evidence);
}

function fieldIs(subject: ClauseSubject, field: Name, value: Value, evidence: Evidence): Meaning {
  if (!(field.isIdentifier || /^\w+$/.test(field.text)) || !isLiteral(value)) return undefined;
  return onPage(subject, { type: "url_json", path: field.text, equals: value.text }, evidence);
}

/** Whether the words are a literal value, not a description of one. */
function isLiteral({ form, role, name, quantity }: Value): boolean {
  if (form !== "bare") return form !== "regex";
  return quantity ? !quantity.unit : role !== "PROSE" && (name.isNoun || name.isIdentifier);
}
