import { fstatSync, writeSync } from "node:fs";
import { stringifyJson } from "../../core/lib/json.ts";

const STYLES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39] } as const;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const CLEAR_LINE = "\r\u001b[K";

export type Style = keyof typeof STYLES;
export type Paint = (style: Style, words: string) => string;

export const noPaint: Paint = (_, words) => words;

/** Colours only what goes to a terminal. */
export function paintForOutput(): Paint {
  if (process.env.NO_COLOR || !fstatSync(1).isCharacterDevice() || !isTerminal(process.stdout))
    return noPaint;
  return (style, words) => `\u001b[${STYLES[style][0]}m${words}\u001b[${STYLES[style][1]}m`;
}

function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

/** Writes straight to fd 1, since `process.stdout` is slow to set up. Falls back to it if need be. */
export function print(lines: string): void {
  const bytes = Buffer.from(`${lines}\n`);
  let written = 0;
  try {
    if (process.platform !== "win32") written = writeSync(1, bytes);
  } catch {
    // The stream below waits for a pipe that is full, and gives up on one that is closed.
  }
  if (written < bytes.length) process.stdout.on("error", () => undefined).write(bytes.subarray(written));
}

export function warn(words: string): void {
  process.stderr.write(`nodcheck: ${printable(words)}\n`);
}

export function printJson(value: unknown): void {
  print(stringifyJson(value, 2).replace(/[\u007f-\u009f]/g, unicodeEscape));
}

/** Makes untrusted text safe to print: newlines become spaces; control and bidi characters are escaped. */
export function printable(words: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is being removed
  const controls = /[\0-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;
  return words.replace(/[\t\n\r]+/g, " ").replace(controls, unicodeEscape);
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** On a terminal, shows what is being waited for and for how long, and leaves no trace afterwards. */
export async function withProgress<Result>(label: string, work: () => Promise<Result>): Promise<Result> {
  const started = Date.now();
  let frame = 0;
  const timer = setInterval(() => {
    if (!isTerminal(process.stderr)) return;
    const line = `${SPINNER[frame++ % SPINNER.length]} ${Math.floor((Date.now() - started) / 1000)}s ${printable(label)}`;
    // `?7l` turns off line wrapping, so that a long label stays on one row and can be cleared.
    process.stderr.write(`${CLEAR_LINE}\u001b[?7l${line}\u001b[?7h`);
  }, FRAME_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(timer);
    if (frame > 0) process.stderr.write(CLEAR_LINE);
  }
}
