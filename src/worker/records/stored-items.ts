import { docUrl, ITEM_CODES, type ItemCode } from "../../core/codes/catalogue.ts";
import type { Item, ReportOptions } from "../../core/engine/report.ts";
import { cut } from "../../core/lib/text.ts";
import { maskUrlsIn } from "../../core/lib/urls.ts";

const KEPT_CHARACTERS = 200;

/** All that is kept of a criterion. No field of it comes from the evidence. */
type StoredItem = Pick<
  Item,
  "kind" | "criterion" | "outcome" | "basis" | "code" | "missing" | "needs_person"
>;

/** Serialises items for one column. A private check keeps no text: its code replaces the reason. */
export function storeItems(items: readonly Item[], isPrivate: boolean): string {
  const stored = items.map(
    (item): StoredItem => ({
      kind: item.kind,
      criterion: isPrivate ? undefined : cut(maskUrlsIn(item.criterion ?? ""), KEPT_CHARACTERS),
      outcome: item.outcome,
      basis: item.basis,
      code: item.code,
      missing: reasonToKeep(item, isPrivate),
      needs_person: item.needs_person,
    }),
  );
  return JSON.stringify(stored);
}

export function reasonToKeep(item: Item, isPrivate: boolean): string | undefined {
  return isPrivate ? item.code : item.missing;
}

/** Rebuilds the items for a replay. The original advice wasn't stored, so each code's generic fix is used. */
export function restoreItems(json: string, { lang, origin }: ReportOptions): Item[] {
  return (JSON.parse(json) as StoredItem[]).map((stored, index) => {
    const code = stored.code as ItemCode | undefined;
    return {
      n: index + 1,
      ...stored,
      parsed: stored.kind !== "unverifiable",
      met: stored.outcome === "met",
      ...(code && { next: ITEM_CODES[code].fix[lang], doc_url: docUrl(origin, code) }),
    };
  });
}
