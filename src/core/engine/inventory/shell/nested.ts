import type { Command } from "unbash";
import { wordsIn } from "./exits.ts";
import { applyOptions, type ShellState } from "./place.ts";

const SHELL = /(?:^|\/)(?:a|ba|da|k|z)?sh$/;

/** A script that a command is given as text. */
export interface Nested {
  script: string;
  shell: ShellState;
  /** The command up to the script, if more than a plain shell runs it: `docker run app sh -c`. */
  wrapper?: string;
}

/** The script of `sh -c`, or of a shell that reads a here-document. */
export function scriptOfShell(command: Command, source: string): Nested | undefined {
  const words = wordsIn(command);
  const at = words.findIndex((word) => SHELL.test(word));
  if (at < 0) return undefined;
  const shell: ShellState = {};
  const operands = applyOptions(words.slice(at + 1), shell, true);
  const scriptAt = words.length - operands.length;
  const [script] = operands;
  if (script === undefined) return inputOf(command, shell);
  if (!words.slice(at + 1, scriptAt).some((flags) => /^-[a-z]*c/.test(flags))) return undefined;
  return { script, shell, wrapper: at > 0 ? textBefore(command, scriptAt - 1, source) : undefined };
}

function inputOf({ redirects }: Command, shell: ShellState): Nested | undefined {
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") return { script: redirect.body.text, shell };
    if (redirect.type === "HereString") return { script: redirect.target?.value ?? "", shell };
  }
  return undefined;
}

/** The arguments that may be scripts, as that of `ssh host "make | tail"` is. */
export function possibleScripts(command: Command, source: string): Nested[] {
  return wordsIn(command).flatMap((script, at) =>
    at > 0 && /[\s|;&]/.test(script)
      ? { script, shell: {}, wrapper: textBefore(command, at - 1, source) }
      : [],
  );
}

function textBefore({ pos, args }: Command, argument: number, source: string): string {
  return source.slice(pos, args[argument]?.pos).trim();
}
