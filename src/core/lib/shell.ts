/** Quotes a word for a POSIX shell, so that nothing in it is expanded. */
export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Like `shellQuote`, but leaves a word unquoted if that is safe. */
export function shellWord(word: string): string {
  return /^[\w:/.-][\w:/.=-]*$/.test(word) ? word : shellQuote(word);
}
