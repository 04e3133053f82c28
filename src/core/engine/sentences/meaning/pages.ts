import { text } from "../../../lib/text.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { type ClauseSubject, isName } from "../syntax/slots.ts";
import type { Fields, Meaning } from "./draft.ts";
import { checkOnKey, findKey, findWords, type Key, missingEvidence, resolveName } from "./keys.ts";

const WEB_ADDRESS = /^https?:\/\/\S+$/i;

/** Whether the subject is a URL, a bare path, or a key that holds a URL. */
export function isPage(subject: ClauseSubject, evidence: Evidence): boolean {
  return !isName(subject) || addressIn(findKey(subject, evidence)) !== undefined;
}

/**
 * Resolves a subject. With no `base_url` in the evidence, a path like `/etc/app.conf` is a key if one has
 * that name.
 */
export function settledSubject(subject: ClauseSubject, evidence: Evidence): ClauseSubject {
  if (isName(subject)) return resolveName(subject, evidence);
  const isFile = subject.address.startsWith("/") && evidence.keys.includes(subject.name.text);
  return isFile && !findWords(["base_url"], evidence) ? subject.name : subject;
}

/** A check on the page that a subject stands for. */
export function onPage(subject: ClauseSubject, fields: Fields, evidence: Evidence): Meaning {
  if (!isName(subject)) {
    const { address } = subject;
    if (!address.startsWith("/")) return { fields: withUrl(fields, address) };
    return fromKey(findWords(["base_url"], evidence) ?? { path: "base_url" }, address, fields, evidence);
  }
  const key = findKey(subject, evidence);
  if (addressIn(key)) return fromKey(key as Key, "", fields, evidence);
  const isAddress = subject.isIdentifier && subject.terms.at(-1) === "url";
  return isAddress ? fromKey(key ?? { path: subject.text }, "", fields, evidence) : undefined;
}

function fromKey(key: Key, path: string, fields: Fields, evidence: Evidence): Meaning {
  if (key.rivals) return { fields: withUrl(fields, path), note: checkOnKey(key, fields).note };
  const base = addressIn(key);
  if (base)
    return { fields: withUrl(fields, path ? joinToBase(base, path) : base), note: { urlFromEvidence: true } };
  const sample = JSON.stringify({ [key.path]: "https://example.com" });
  return missingEvidence(
    withUrl(fields, path),
    text(`URL in ${key.path}`, `作为网址的 ${key.path}`),
    text(
      `Write the whole URL, or send it as in ${sample}.`,
      `请写出完整的网址，或在证据中提供，如 ${sample}。`,
    ),
    evidence,
  );
}

function withUrl({ type, ...fields }: Fields, url: string): Fields {
  return { type, url, ...fields };
}

function addressIn(key: Key | undefined): string | undefined {
  const address = typeof key?.value === "string" ? key.value.trim() : "";
  return WEB_ADDRESS.test(address) && URL.canParse(address) ? address : undefined;
}

/** Joins as API clients do: `/health` goes under a base path such as `/api/v1`, unless it repeats it. */
function joinToBase(base: string, path: string): string {
  const { pathname, href } = new URL(base);
  const site = href.slice(0, href.indexOf("/", "https://".length));
  const prefix = pathname.endsWith("/") ? pathname.slice(0, -1) : pathname;
  return `${site}${`${path}/`.startsWith(`${prefix}/`) ? "" : prefix}${path}`;
}
