// What the playground keeps in this tab, so that it outlasts a link, the Back button and a change of language.
import { stringifyJson } from "../../core/lib/json.ts";
import { parseOwnJson } from "../../core/lib/parse-json.ts";

type Slot = "draft" | "run" | "attempt";

/** Where storage is blocked or full, a value lasts as long as the page. */
const inPage = new Map<Slot, unknown>();

export function remember(slot: Slot, value: object | null): void {
  inPage.set(slot, value);
  try {
    sessionStorage.removeItem(nameOf(slot));
    sessionStorage.setItem(nameOf(slot), stringifyJson(value));
  } catch {
    // Storage is blocked or full. The old value was removed first, so a reload can't restore stale data.
  }
}

export function recall<Value>(slot: Slot): Value | null {
  if (inPage.has(slot)) return inPage.get(slot) as Value | null;
  try {
    return parseOwnJson(sessionStorage.getItem(nameOf(slot)) ?? "null");
  } catch {
    return null;
  }
}

function nameOf(slot: Slot): string {
  return `nodcheck-${slot}-v1`;
}
