/** The sentences that `init` writes. */
export const NO_NEW_FAILURES = "no new test failures";
export const ORIGINAL_CHECKS = "the original checks still pass";
export const ABOUT_TESTS = [ORIGINAL_CHECKS, "no tests are removed"];
export const NO_NEW_SKIPS = "no new skips, suppressions or stubs";

/** "Succeeds" counts the tests where the command prints a report, and reads its exit code where it doesn't. */
export function succeeds(command: string): string {
  return `\`${command}\` succeeds`;
}

export function exitsWith0(command: string): string {
  return `\`${command}\` exits with 0`;
}
