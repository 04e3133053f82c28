import { FETCH_LIMITS } from "../limits.ts";
import type { BodyFailure, TextNeed } from "../observation.ts";
import { concatenate, decoderFor, isHtml, SNIFFED_BYTES } from "./charset.ts";
import type { BodyContents, BodyReader } from "./reader.ts";
import { TextSearch } from "./text-search.ts";
import { VisibleText } from "./visible-text.ts";

/** Searches a body as it arrives, until every text is found. */
export function textReader(needs: readonly TextNeed[], headers: Headers): BodyReader {
  let start: Uint8Array = new Uint8Array();
  let scan = new Scan(needs, headers, start);
  return {
    write(chunk): boolean {
      if (start.length >= SNIFFED_BYTES) return scan.write(chunk);
      // A later chunk may still declare a charset, but the server may stall. So search now, and rescan from
      // the start with each chunk until the charset is certain.
      start = concatenate([start, chunk]);
      scan = new Scan(needs, headers, start);
      return scan.write(start);
    },
    end(streamGap): BodyContents {
      if (!streamGap) scan.write(new Uint8Array(), true);
      return needs.map((need) => [need, scan.search.contentFor(need, scan.gap ?? streamGap)]);
    },
  };
}

/** One pass over a body in one charset. */
class Scan {
  readonly search: TextSearch;
  gap: BodyFailure | undefined;
  readonly #decoder: TextDecoder | undefined;
  readonly #visible: VisibleText | undefined;
  #room: number = FETCH_LIMITS.textCharacters;

  constructor(needs: readonly TextNeed[], headers: Headers, start: Uint8Array) {
    this.search = new TextSearch(needs);
    this.#decoder = decoderFor(headers, start);
    this.#visible = isHtml(headers) ? new VisibleText() : undefined;
    if (!this.#decoder) this.gap = "undecodable";
  }

  /** Returns whether it wants more. */
  write(bytes: Uint8Array, isLast = false): boolean {
    if (!this.#decoder || this.gap) return false;
    const piece = this.#withinLimit(this.#decoder.decode(bytes, { stream: !isLast }));
    this.search.feedSource(piece);
    if (this.#visible) this.search.feedSeen(this.#visible.write(piece, isLast));
    return !this.gap && !this.search.isDone;
  }

  /** The limit counts code points, so that an emoji is one character. */
  #withinLimit(piece: string): string {
    let end = 0;
    for (; end < piece.length && this.#room > 0; this.#room--) {
      end += (piece.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
    }
    if (end < piece.length) this.gap = "too_long";
    return piece.slice(0, end);
  }
}
