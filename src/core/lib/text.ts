export const LANGS = ["en", "zh"] as const;
export type Lang = (typeof LANGS)[number];

/** The language of a tag such as `zh-CN` or `EN_us`, if it is one of ours. */
export function toLang(tag: string): Lang | undefined {
  const [primary] = tag.toLowerCase().split(/[-_]/, 1);
  return LANGS.find((lang) => lang === primary);
}

/** Prose in every language, so that code which produces it need not know who will read it. */
export type Text = Readonly<Record<Lang, string>>;

export function text(en: string, zh: string): Text {
  return { en, zh };
}

/** Builds prose out of other prose, one language at a time. */
export function inEachLang(write: (lang: Lang) => string): Text {
  return { en: write("en"), zh: write("zh") };
}

export function joinTexts(parts: readonly Text[], separator: Text = text(" ", "")): Text {
  return inEachLang((lang) => [...new Set(parts.map((part) => part[lang]))].join(separator[lang]));
}

/** A plain range, since `\p{Script=Han}` is slow to compile and the command line would pay on every run. */
const HAN = /[\u3400-\u9FFF\uF900-\uFAFF]/;

export function hasHan(value: string): boolean {
  return HAN.test(value);
}

/** At most `limit` UTF-16 units, ending in "…" if anything was dropped. Never splits a code point. */
export function cut(value: string, limit: number): string {
  if (value.length <= limit) return value.toWellFormed();
  const kept = value.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, "");
  return `${kept.toWellFormed()}…`;
}

export function codePointCount(value: string): number {
  let count = 0;
  for (let at = 0; at < value.length; count++) at += (value.codePointAt(at) as number) > 0xffff ? 2 : 1;
  return count;
}

/** Whether there are more than `limit` code points, at a cost that depends on the limit alone. */
export function isLongerThan(value: string, limit: number): boolean {
  return value.length > limit && codePointCount(value.slice(0, 2 * limit + 2)) > limit;
}

/** Splits a string at white space into a set. */
export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** "1 file", "2 files". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
