/** Group 1 captures strings, comments and regular expressions, in which spacing may matter. */
const LAYOUT = /("[^"\n]*"|'[^'\n]*'|`[^`]*`|\/\/.*\n|\/.+\/)|[\s,]/g;

/** A config file in JavaScript or JSON, less the whitespace and commas that a formatter may alter. */
export function withoutLayout(text: string): string {
  return text.replace(LAYOUT, "$1");
}
