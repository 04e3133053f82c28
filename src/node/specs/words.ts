/** A title without its case and punctuation, so that it compares equal to its anchor in a link. */
export function wordsOf(title: string): string {
  return title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
    .trim();
}

/** The id of a criterion that has only a title. */
export function slugOf(title: string): string {
  return wordsOf(title).replaceAll(" ", "-");
}

/** A trailing `=> manual`, with any emphasis or full stop around it. */
export const MANUAL = /(?:=>|⇒)[\s*_`]*manual[\s*_`.。]*$/i;

const ARROW = /=>|⇒/;

/** A title with its steps, unless the title brings its own check after `=>`. */
export function withSteps(title: string, steps: readonly string[]): string {
  return steps.length === 0 || ARROW.test(title) ? title : `${title}: ${steps.join("; ")}`;
}
