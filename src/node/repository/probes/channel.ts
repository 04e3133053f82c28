import { appendFileSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { INSIDE_TEST, PROBE_FOLDER, type ProbeEvent, type ProbeSettings } from "./protocol.ts";

/** A probe's link to the nodcheck that started the command. */
export interface ProbeChannel {
  folder: string;
  settings: ProbeSettings;
  /** Whether a test started this process. */
  isInsideTest: boolean;
  send(event: ProbeEvent): void;
  /** Marks processes started from now on as children of the tests, and takes our shims off their PATH. */
  enterTests(): void;
}

/** Undefined in a process that outlived the command, or that was given another PATH. */
export function openChannel(): ProbeChannel | undefined {
  const searchPath = (): string[] => (process.env.PATH ?? "").split(delimiter);
  const folder = searchPath().find((entry) => PROBE_FOLDER.test(entry));
  const text = folder && quietly(() => readFileSync(join(folder, "settings.json"), "utf8"));
  if (!folder || !text) return undefined;
  // Captured now, since tests may mock them later.
  const [cwd, append, stringify] = [quietly(process.cwd), appendFileSync, JSON.stringify];
  return {
    folder,
    settings: JSON.parse(text),
    isInsideTest: process.env[INSIDE_TEST] === folder,
    send: (event) =>
      quietly(() => append(join(folder, "events.jsonl"), `${stringify({ folder: cwd, ...event })}\n`)),
    enterTests(): void {
      process.env[INSIDE_TEST] = folder;
      process.env.PATH = searchPath()
        .filter((entry) => !entry.startsWith(`${folder}/`))
        .join(delimiter);
    },
  };
}

/** Swallows errors, since a fault in a probe must never fail the project's command. */
export function quietly<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
