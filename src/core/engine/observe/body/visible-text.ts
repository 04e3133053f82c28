import { Tokenizer } from "htmlparser2";

/** Elements whose content is not displayed. */
const UNSEEN = new Set(["script", "style", "template"]);

/** Elements that separate words. Any other tag, such as `<b>`, can occur inside a word. */
const BREAKS = new Set(
  `address article aside blockquote body br button caption center dd details dialog div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre
  section select summary table td textarea th title tr ul`.split(/\s+/),
);

/** How much of the previous chunk is kept: enough for a tag name or an entity that spans two chunks. */
const OVERLAP = 64;

/**
 * Turns HTML that arrives in pieces into the text that a reader sees. It uses the bare tokenizer because
 * the parser's stack of open tags costs quadratic time on a page that never closes them.
 */
export class VisibleText {
  readonly #tokenizer: Tokenizer;
  /** The latest piece with the end of the one before, and where in the page that starts. */
  #window = "";
  #offset = 0;
  #lastTag = "";
  #unseenDepth = 0;
  #output = "";

  constructor() {
    const ignore = (): void => undefined;
    this.#tokenizer = new Tokenizer(
      // SVG and XHTML write `<title/>` and `<style/>`, which would otherwise swallow the rest of the page.
      { recognizeSelfClosing: true },
      {
        ontext: (start, end) => this.#show(this.#slice(start, end)),
        ontextentity: (codePoint) => this.#show(String.fromCodePoint(codePoint)),
        onopentagname: (start, end) => this.#onTag(this.#slice(start, end), 1),
        onclosetag: (start, end) => this.#onTag(this.#slice(start, end), -1),
        onselfclosingtag: () => this.#onTag(this.#lastTag, -1),
        onattribdata: ignore,
        onattribentity: ignore,
        onattribend: ignore,
        onattribname: ignore,
        oncdata: ignore,
        oncomment: ignore,
        ondeclaration: ignore,
        onend: ignore,
        onopentagend: ignore,
        onprocessinginstruction: ignore,
      },
    );
  }

  /** Returns the text that this piece adds. */
  write(piece: string, isLast: boolean): string {
    const kept = this.#window.slice(-OVERLAP);
    this.#offset += this.#window.length - kept.length;
    this.#window = kept + piece;
    this.#output = "";
    this.#tokenizer.write(piece);
    if (isLast) this.#tokenizer.end();
    return this.#output;
  }

  #slice(start: number, end: number): string {
    return this.#window.substring(start - this.#offset, end - this.#offset);
  }

  #show(text: string): void {
    if (this.#unseenDepth === 0) this.#output += text;
  }

  #onTag(tag: string, step: 1 | -1): void {
    const name = tag.toLowerCase();
    this.#lastTag = name;
    if (UNSEEN.has(name)) this.#unseenDepth = Math.max(0, this.#unseenDepth + step);
    else if (BREAKS.has(name)) this.#show(" ");
  }
}
