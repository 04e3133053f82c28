import { basename } from "node:path";
import { inspect } from "node:util";
import type { ProbeChannel } from "../channel.ts";

/** Reports the tests of one runner, if this process turns out to be it. `program` is its main script. */
export type RunnerProbe = (channel: ProbeChannel, program: string) => void;

/** Whatever a test threw, or a runner's copy of it. */
export interface Thrown {
  name?: string;
  message?: string;
  stack?: string;
  generatedMessage?: boolean;
  operator?: string;
  expected?: unknown;
  actual?: unknown;
}

/** What went wrong, and the line of the test's `file` where it did. */
export function failureOf(thrown: Thrown | undefined, file = ""): { message: string; line?: number } {
  const line = thrown?.stack?.split(`/${basename(file)}:`)[1]?.match(/^\d+/)?.[0];
  return { message: describe(thrown), ...(line && { line: Number(line) }) };
}

function describe(thrown: Thrown | undefined): string {
  if (typeof thrown?.message !== "string") return typeof thrown === "string" ? thrown : inspect(thrown);
  const { name = "", message, generatedMessage, operator = "", expected, actual } = thrown;
  const show = (value: unknown): string => inspect(value, { breakLength: Infinity, depth: 4, compact: true });
  if (generatedMessage && /^(?:==|(?:deep)?(?:strict)?equal)$/i.test(operator)) {
    return `expected ${show(expected)}, got ${show(actual)}`;
  }
  return name && !name.includes("Assertion") ? `${name}: ${message}` : message;
}
