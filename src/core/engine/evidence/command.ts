import { stripAnsi } from "../../lib/ansi.ts";
import { toNumber } from "../../lib/fields.ts";
import { isJsonObject, type Json, type JsonObject, ownValue } from "../../lib/json.ts";
import { shellQuote } from "../../lib/shell.ts";
import { decodedText } from "../reports/decode.ts";
import { isNotText } from "./bytes.ts";
import type { Evidence } from "./evidence.ts";

export const EXIT_CODE_KEYS = ["exit_code", "exitCode", "returncode"];
const STDOUT_KEYS = ["output", "stdout"];
const OUTPUT_KEYS = [...STDOUT_KEYS, "stderr"];
export const RESULT_FIELDS = [...EXIT_CODE_KEYS, ...OUTPUT_KEYS, "command"];

export interface CommandResult {
  /** Undefined where it is not an integer, as when the command was killed. */
  exitCode?: number;
  /** Every stream, joined. Undefined where none was sent, or one is not text. */
  output?: string;
  /** `output` split by stream. Set only if `stderr` is not empty. */
  streams?: { stdout: string; stderr: string };
  command?: string;
  /** One of the streams is binary data that doesn't decode to text. */
  isBinary?: boolean;
  /** Only an exit code was sent, as in `lint_exit_code: 1`. */
  isBare?: boolean;
}

export function commandResult(value: Json, evidence: Evidence): CommandResult | undefined {
  const opened = evidence.open(value);
  const isResult = isJsonObject(opened) && EXIT_CODE_KEYS.some((key) => Object.hasOwn(opened, key));
  return isResult ? evidence.once(readCommandResult, opened) : undefined;
}

function readCommandResult(object: JsonObject, evidence: Evidence): CommandResult {
  const codes = valuesAt(object, EXIT_CODE_KEYS).map(toExitCode);
  const textAt = (keys: string[]): string | undefined => joinedText(valuesAt(object, keys), evidence);
  const output = textAt(OUTPUT_KEYS);
  const stderr = output && textAt(["stderr"]);
  return {
    exitCode: codes.every((code) => code === codes[0]) ? codes[0] : undefined,
    output,
    streams: stderr ? { stdout: textAt(STDOUT_KEYS) ?? "", stderr } : undefined,
    command: commandLine(ownValue(object, "command")),
    isBinary: valuesAt(object, OUTPUT_KEYS).some((stream) => isNotText(stream, evidence)),
  };
}

function valuesAt(object: JsonObject, keys: string[]): Json[] {
  return keys.map((key) => ownValue(object, key)).filter((value) => value !== undefined);
}

function joinedText(streams: Json[], evidence: Evidence): string | undefined {
  const parts = streams.filter((stream) => stream !== null).map((stream) => decodedText(stream, evidence));
  const isText = parts.length > 0 && parts.every((part) => typeof part === "string");
  return isText ? [...new Set(parts)].filter(Boolean).join("\n") : undefined;
}

/** The command as one line. It may be sent as a string or as an argv array. */
function commandLine(command: Json | undefined): string | undefined {
  if (!Array.isArray(command)) return typeof command === "string" ? command : undefined;
  const words = command.map((word) => (typeof word === "object" ? "?" : `${word}`));
  return words
    .map((word) => (/[\s|&;<>()'"$`\\#]/.test(word) && words.length > 1 ? shellQuote(word) : word))
    .join(" ");
}

export function toExitCode(value: Json): number | undefined {
  const code = toNumber(value);
  return Number.isSafeInteger(code) ? (code as number) : undefined;
}

/** A string, or what a command printed. */
export function textOf(value: Json, evidence: Evidence): string | undefined {
  return typeof value === "string" ? value : commandResult(value, evidence)?.output;
}

/**
 * Text as a terminal shows it: no byte-order mark, no ANSI codes, LF line ends, and no NULs (which fill
 * UTF-16 text that was decoded as UTF-8).
 */
export function asSeen(content: string): string {
  // A regex `replace` returns a flat string. `replaceAll` would build a rope with a node for each match.
  const shown = content.includes("\0") ? content.replace(/\0/g, "") : content;
  const plain = stripAnsi(shown.startsWith("\uFEFF") ? shown.slice(1) : shown);
  return plain.includes("\r") ? plain.replace(/\r\n/g, "\n") : plain;
}
