/**
 * Finds a string in text that arrives in pieces (Knuth-Morris-Pratt). Unlike `indexOf`, it keeps none of
 * the text and stays linear however long the string is.
 */
export class StreamSearch {
  found = false;
  readonly #needle: string;
  /** For each length matched, how much of the match survives a mismatch. */
  readonly #fallback: Uint32Array;
  #matched = 0;

  /** An empty needle is never found. */
  constructor(needle: string) {
    this.#needle = needle;
    this.#fallback = new Uint32Array(needle.length + 1);
    for (let length = 2; length <= needle.length; length++) {
      this.#fallback[length] = this.#advance(this.#fallback[length - 1] ?? 0, needle.charCodeAt(length - 1));
    }
  }

  /**
   * Returns the offset in `piece` just past the first match, or undefined if that match doesn't end in it.
   */
  feed(piece: string): number | undefined {
    const needle = this.#needle;
    for (let at = 0; needle && !this.found && at < piece.length; at++) {
      if (this.#matched === 0) at = piece.indexOf(needle.charAt(0), at);
      if (at < 0) break;
      this.#matched = this.#advance(this.#matched, piece.charCodeAt(at));
      this.found = this.#matched === needle.length;
      if (this.found) return at + 1;
    }
    return undefined;
  }

  #advance(matched: number, unit: number): number {
    let length = matched;
    while (length > 0 && this.#needle.charCodeAt(length) !== unit) length = this.#fallback[length] ?? 0;
    return this.#needle.charCodeAt(length) === unit ? length + 1 : 0;
  }
}
