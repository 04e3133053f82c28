import { LIMITS } from "../../limits.ts";
import { StreamSearch } from "../../stream-search.ts";
import type { RenderedPage } from "../network.ts";
import type { BodyFailure, Content, TextNeed } from "../observation.ts";

/** Searches one view of a page, such as its source, for several texts at once. */
class View {
  readonly #finders = new Map<TextNeed, { exact: StreamSearch; anyCase: StreamSearch }>();

  constructor(needs: readonly TextNeed[], normalize: (needle: string) => string) {
    for (const need of needs) {
      const needle = normalize(need.text);
      this.#finders.set(need, {
        exact: new StreamSearch(needle),
        anyCase: new StreamSearch(foldCase(needle)),
      });
    }
  }

  feed(piece: string): void {
    const folded = foldCase(piece);
    for (const { exact, anyCase } of this.#finders.values()) {
      exact.feed(piece);
      anyCase.feed(folded);
    }
  }

  has(need: TextNeed, ignoreCase: boolean): boolean {
    return this.#finders.get(need)?.[ignoreCase ? "anyCase" : "exact"].found === true;
  }
}

/** Searches a page's source and the text that a reader sees. A text found in either is found. */
export class TextSearch {
  readonly #needs: readonly TextNeed[];
  readonly #source: View;
  readonly #seen: View;
  #sourceOpening = "";
  #seenOpening = "";
  #endsInSpace = false;
  #isGarbled = false;

  constructor(needs: readonly TextNeed[]) {
    this.#needs = needs;
    this.#source = new View(needs, (needle) => needle);
    this.#seen = new View(needs, asRead);
  }

  get isDone(): boolean {
    return this.#needs.every((need) => this.#has(need, need.ignoreCase));
  }

  feedSource(piece: string): void {
    this.#source.feed(piece);
    this.#sourceOpening = extendOpening(this.#sourceOpening, piece);
    this.#isGarbled ||= piece.includes("\uFFFD");
  }

  feedSeen(piece: string): void {
    const read = this.#endsInSpace ? asRead(piece).replace(/^ /, "") : asRead(piece);
    if (read === "") return;
    this.#endsInSpace = read.endsWith(" ");
    this.#seen.feed(read);
    this.#seenOpening = extendOpening(this.#seenOpening, read);
  }

  /** With a `gap`, a miss is reported as that gap, since the text may be in the unread part of the body. */
  contentFor(need: TextNeed, gap: BodyFailure | undefined): Content {
    const found = this.#has(need, need.ignoreCase);
    if (gap && !found) return { kind: "gap", gap };
    return {
      kind: "text",
      found,
      foundInOtherCase: this.#has(need, true),
      garbled: this.#isGarbled && /\P{ASCII}/u.test(need.text),
      opening: this.#seenOpening.trim() || this.#sourceOpening,
    };
  }

  #has(need: TextNeed, ignoreCase: boolean): boolean {
    return this.#source.has(need, ignoreCase) || this.#seen.has(need, ignoreCase);
  }
}

export function searchPage({ markup, text, truncated }: RenderedPage, need: TextNeed): Content {
  const search = new TextSearch([need]);
  search.feedSource(markup);
  search.feedSeen(text);
  return search.contentFor(need, truncated ? "broken" : undefined);
}

/** Without soft hyphens and zero-width marks, and with any run of white space as one space. */
function asRead(piece: string): string {
  return piece.replace(/[\u00AD\u200B\u2060\uFEFF]/g, "").replace(/\s{2,}|[^\S ]/g, " ");
}

/** Uses upper case, since lower-casing a Greek sigma depends on letters that may be in another chunk. */
function foldCase(piece: string): string {
  return piece.toUpperCase();
}

/** Copied by character, since a slice would keep the whole of a large piece in memory. */
function extendOpening(opening: string, piece: string): string {
  const room = Math.max(0, LIMITS.shownCharacters + 1 - opening.length);
  return opening + [...piece.slice(0, room)].join("");
}
