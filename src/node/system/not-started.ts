import { stripAnsi } from "../../core/lib/ansi.ts";
import type { ShellResult } from "./shell.ts";

/** What a shell exits with when a program can't be run, or isn't there. */
const NOT_STARTED = [126, 127];
const SHELL_COMPLAINT = /^.*\b(?:not found|permission denied|no such file)\b.*$/im;
/** Programs that start others, and exit with a status of their own when they can't. */
const LAUNCHER_COMPLAINTS = [
  /^\S*python[\d.]*: No module named .*/m,
  /^.*\bCommand "[^"]+" not found.*/m,
  /^make(?:\[\d+\])?: \*\*\* .*Error 12[67]$/m,
  // pnpm, and a task of Turborepo.
  /^spawn ENOENT$|^\S+:\S+: sh: (?:(?:line )?\d+: )?\S+: (?:command )?not found$/m,
  /^.*Could not find .* in (?:locally installed gems|any of the (?:gem )?sources).*/m,
  /^error: (?:no such command|Failed to spawn).*/m,
  /^.*(?:JAVA_HOME is not set|JAVA_HOME environment variable is not defined).*/m,
];
const END_CHARACTERS = 4_000;

/** The line which says that a command's tool is missing, or undefined if the command started. */
export function whyNotStarted({
  exitCode,
  output,
}: Pick<ShellResult, "exitCode" | "output">): string | undefined {
  if (exitCode === 0) return undefined;
  const end = stripAnsi(output.slice(-END_CHARACTERS));
  const launcher = LAUNCHER_COMPLAINTS.map((pattern) => pattern.exec(end)?.[0]).find(Boolean);
  if (!launcher && !NOT_STARTED.includes(exitCode)) return undefined;
  return (SHELL_COMPLAINT.exec(end)?.[0] ?? launcher ?? `it exited with ${exitCode}`).trim();
}
