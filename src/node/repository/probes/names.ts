/** What joins a test's name to its suites', where the runner gives them apart. */
export const SUITE_SEPARATOR = " > ";
/** Node counts a file that declares no test as one test, which passes if the file runs to its end. */
export const WHOLE_FILE = "(the whole file)";

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** A pattern for one test's full name, whichever way the runner joins its parts. */
export function namePattern(name: string): string {
  return `^ ?${name.split(SUITE_SEPARATOR).map(escapePattern).join(`(?: |${SUITE_SEPARATOR})`)}$`;
}
