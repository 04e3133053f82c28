import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../core/lib/time.ts";
import { MEBIBYTE } from "./files.ts";
import { removeOlderThan, stateFolder } from "./folders.ts";

export const MOST_OUTPUT_BYTES = 8 * MEBIBYTE;
export const LOG_LIFETIME = 7 * DAY;
/** So that a command that prints for ever can't fill the disk. */
const MOST_LOG_BYTES = 256 * MEBIBYTE;

export interface CapturedOutput {
  /** Both streams, in the order printed. If `isCut`, only the end of them. */
  output: string;
  isCut: boolean;
  /** The file that holds the whole output, outside the work tree. Absent if it couldn't be written. */
  logPath?: string;
}

/** Gathers what one command prints, in memory and in a log file. */
export class Output {
  #chunks: Buffer[] = [];
  #held = 0;
  #total = 0;
  #logPath: string | undefined;

  constructor(line: string) {
    const folder = join(stateFolder(), "logs");
    const words = line.slice(0, 30).replace(/\W+/g, "-");
    this.#logPath = join(folder, `${words}-${Math.random().toString(36).slice(2, 10)}.log`.replace(/^-/, ""));
    this.#log((path) => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      removeOlderThan(folder, LOG_LIFETIME);
      writeFileSync(path, "");
    });
  }

  add(chunk: Buffer): void {
    if (this.#total < MOST_LOG_BYTES) this.#log((path) => appendFileSync(path, chunk));
    this.#chunks.push(chunk);
    this.#held += chunk.length;
    this.#total += chunk.length;
    if (this.#held <= MOST_OUTPUT_BYTES) return;
    this.#chunks = [Buffer.concat(this.#chunks).subarray(-MEBIBYTE)];
    this.#held = MEBIBYTE;
  }

  printed(): CapturedOutput {
    const output = Buffer.concat(this.#chunks).toString();
    return { output, isCut: this.#total > this.#held, logPath: this.#logPath };
  }

  /** If a write fails, as on a full disk, logging stops and the check carries on. */
  #log(write: (path: string) => void): void {
    try {
      if (this.#logPath) write(this.#logPath);
    } catch {
      this.#logPath = undefined;
    }
  }
}
