import { inEachLang, type Text, text } from "../../../../core/lib/text.ts";

const MOST_NAMED = 8;
const COLON = text(": ", "：");

/** A note that names the first few places after `lead`. With no place there is none. */
export function listing(lead: Text, places: readonly string[]): Text[] {
  if (places.length === 0) return [];
  const more = places.length - MOST_NAMED;
  const list = `${places.slice(0, MOST_NAMED).join(", ")}${more > 0 ? `, … (+${more})` : ""}`;
  return [inEachLang((lang) => `${lead[lang]}${COLON[lang]}${list}`)];
}
