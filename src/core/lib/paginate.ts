import { utf8 } from "./bytes.ts";

/** With the layout, the stylesheet and a script, this keeps a web page under 60 KB. */
const BYTES_OF_ROWS = 25_000;
const BYTES_OF_TAGS = 55;
const ESCAPED = /["&'<>]/g;

export interface Paging {
  /** From 1. */
  page: number;
  pages: number;
}

/** The rows on the page that a query asks for. How many fit depends on the length of their texts. */
export function paginate<Row>(
  rows: Iterable<Row>,
  textsOf: (row: Row) => string[],
  query: URLSearchParams,
): Paging & { rows: Row[] } {
  const pages: Row[][] = [];
  let room = 0;
  for (const row of rows) {
    const bytes = textsOf(row).reduce((sum, text) => sum + bytesAsHtml(text), 0);
    if (bytes > room) {
      pages.push([]);
      room = BYTES_OF_ROWS;
    }
    pages.at(-1)?.push(row);
    room -= bytes;
  }
  const asked = Number(query.get("page"));
  const page = pages[asked - 1] ? asked : 1;
  return { page, pages: pages.length, rows: pages[page - 1] ?? [] };
}

function bytesAsHtml(text: string): number {
  return BYTES_OF_TAGS + utf8(text.replace(ESCAPED, "&quot;")).length;
}
