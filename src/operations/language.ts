import { parseAccept } from "hono/utils/accept";
import { isJsonObject, type Json, stringifyJson } from "../lib/json.ts";
import { hasHan, LANGS, type Lang } from "../lib/text.ts";

/** The language of the prose: the `lang` asked for, else Accept-Language, else that of the criteria. */
export function chooseLang(headers: Headers, input: Json | undefined, fallback: Lang): Lang {
  const { lang, criteria } = isJsonObject(input) ? input : {};
  const accepted = parseAccept(headers.get("Accept-Language") ?? "").filter(
    ({ type, q }) => type !== "*" && q > 0,
  );
  const wishes = [...(typeof lang === "string" ? [lang] : []), ...accepted.map(({ type }) => type)];
  if (wishes.length > 0) return wishes.map(toLang).find(Boolean) ?? fallback;
  return criteria !== undefined && hasHan(stringifyJson(criteria)) ? "zh" : fallback;
}

function toLang(tag: string): Lang | undefined {
  const [primary] = tag.trim().toLowerCase().split(/[-_]/, 1);
  return LANGS.find((lang) => lang === primary);
}
