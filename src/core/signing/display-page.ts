import { type Paging, paginate } from "../lib/paginate.ts";
import type { Lang } from "../lib/text.ts";
import { displayFields } from "./display.ts";
import type { SignedRecord } from "./payload.ts";

type Field = [name: string, value: string];

/**
 * Paginates a record's items and subjects. Every page repeats the record-level fields, such as the verdict.
 */
export function fieldsOnPage(
  record: SignedRecord,
  lang: Lang,
  query: URLSearchParams,
): Paging & { fields: Map<string, string> } {
  const recordLevel: Field[] = [];
  const byRow = new Map<string, Field[]>();
  for (const [name, value] of displayFields(record, lang)) {
    const row = name.split(".").slice(0, -1).join(".");
    if (row) byRow.set(row, [...(byRow.get(row) ?? []), [name, value]]);
    else recordLevel.push([name, value]);
  }
  const { rows, ...paging } = paginate(byRow.values(), (row) => row.map(([, value]) => value), query);
  return { ...paging, fields: new Map([...recordLevel, ...rows.flat()]) };
}
