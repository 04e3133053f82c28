import type { Json } from "../../../lib/json.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { type Meaning, negated } from "../meaning/draft.ts";
import { onPage } from "../meaning/pages.ts";
import type { Name } from "../syntax/names.ts";
import type { Found } from "../syntax/pattern.ts";
import type { Subject } from "../syntax/slots.ts";
import type { Value } from "../syntax/values.ts";
import { eachOf, type Rule } from "./rule.ts";

const MILLISECONDS: Partial<Record<string, number>> = { ms: 1, s: 1_000 };

/** What can be said of a URL. */
export const PAGE_PREDICATES: Rule<Subject>[] = [
  {
    pattern: `(RETURN | HAVE | WITH)? POSSESSIVE? ARTICLE? STATUS? (is | MODAL BE)? EITHER? $statuses REASON? STATUS?
      (WITHIN $number)? RENDERED?`,
    heeds: ["NOT", "STATUS", "RENDERED"],
    mean: (subject, found, evidence) => {
      const { items = [], isChoice } = found.statuses ?? {};
      if (!(found.RETURN || found.STATUS) || (items.length > 1 && !isChoice && !found.NOT)) return undefined;
      return answers(subject, items.length === 1 ? (items[0] as Json) : items, found, evidence);
    },
  },
  {
    pattern: "REACHABLE (WITHIN $number)? | BE? $number OR_LESS RETURN $statuses?",
    mean: (subject, found, evidence) => {
      const [status = "2xx", ...others] = found.statuses?.items ?? [];
      return others.length > 0 ? undefined : answers(subject, status, found, evidence);
    },
  },
  {
    pattern: "REDIRECTS $value",
    mean: (subject, { value }, evidence) => {
      if (!/^(?:https?:\/)?\//.test(value?.text ?? "")) return undefined;
      return onPage(subject, { type: "url_status", expect: "2xx", final_url: value?.text }, evidence);
    },
  },
  {
    pattern: `(HAVE | RETURN | CONTAIN | PROVIDE | WITH | POSSESSIVE)? NO? ARTICLE? (HEADER COLON? $header | $header HEADER)
      ((CONTAIN | WITH | is) $value)? | POSSESSIVE? HEADER PLACE? (CONTAIN | HAVE) $header`,
    heeds: ["NOT", "BODY"],
    mean: (subject, { header, value, negations }, evidence) => {
      if (value?.form === "regex" || (value?.form === "bare" && (negations > 0 || value.role === "PROSE")))
        return undefined;
      const fields = { name: header, contains: value?.text, ...negated(negations > 0) };
      return onPage(subject, { type: "url_header", ...fields }, evidence);
    },
  },
  {
    pattern: `(RETURN | HAVE | WITH | POSSESSIVE)? ARTICLE? JSON (WHERE | HAVE | POSSESSIVE | PLACE)? $name (BE | EQUALS | COLON) $value
      | (RETURN | HAVE | WITH) ARTICLE? $name (EQUALS | COLON) $value`,
    heeds: ["BODY"],
    mean: (subject, { name, value }, evidence) =>
      fieldIs(subject, (name as Name).core, value as Value, evidence),
  },
  {
    pattern: "(RETURN | WITH) BODY? $values",
    mean: (subject, found, evidence) =>
      eachOf(found.values, found, ({ form, text }) =>
        form === "quote" && !/^\d+$/.test(text)
          ? onPage(subject, { type: "url_contains", contains: text }, evidence)
          : undefined,
      ),
  },
];

function answers(subject: Subject, expect: Json, found: Found, evidence: Evidence): Meaning {
  const { number, NOT, RENDERED } = found;
  const factor = MILLISECONDS[number?.unit ?? ""];
  if (number && (!factor || NOT)) return undefined;
  const max_ms = number && Number(number.amount) * (factor as number);
  return onPage(
    subject,
    { type: "url_status", expect, max_ms, render: RENDERED, ...negated(NOT === true) },
    evidence,
  );
}

function fieldIs(subject: Subject, field: Name, value: Value, evidence: Evidence): Meaning {
  const isPath = field.isIdentifier || /^\w+$/.test(field.text);
  const isValue = value.form !== "regex" && value.role !== "PROSE" && !value.quantity?.unit;
  if (!isPath || !isValue) return undefined;
  const equals = value.quantity?.digits ?? value.text;
  return onPage(subject, { type: "url_json", path: field.text, equals }, evidence);
}
