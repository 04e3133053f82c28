import type { ListedTest } from "../../../../core/engine/change/test-groups.ts";
import { cut, inEachLang, type Text, text } from "../../../../core/lib/text.ts";

const MOST_NAMED = 8;
const LONGEST_NAME = 100;
const COLON = text(": ", "：");

/** A note that names the first few places after `lead`. With no place there is none. */
export function listing(lead: Text, places: readonly string[]): Text[] {
  return places.length > 0 ? [inEachLang((lang) => `${lead[lang]}${COLON[lang]}${firstFew(places)}`)] : [];
}

export function firstFew(places: readonly string[]): string {
  const more = places.length - MOST_NAMED;
  return `${places.slice(0, MOST_NAMED).join(", ")}${more > 0 ? `, … (+${more})` : ""}`;
}

export function nameOf({ file, name = "" }: Pick<ListedTest, "file" | "name">): string {
  return `"${cut(name, LONGEST_NAME)}"${file ? ` (${file})` : ""}`;
}
