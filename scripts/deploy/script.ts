import { setTimeout } from "node:timers/promises";
import { type ParseArgsConfig, parseArgs } from "node:util";
import { isKeptByNpm } from "../../src/node/serve/npm-options.ts";

const ATTEMPTS_A_MINUTE = Number(process.env.WAIT_ATTEMPTS ?? 20);
const PAUSE_MS = 3_000;

/** Ends a script with one clear message instead of a stack trace. */
export async function runScript(main: () => Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    console.error(describe(error));
    process.exitCode = 1;
  }
}

/** Parses options, and refuses one that npm swallowed: `npm run rotate-key --dry-run` would really rotate. */
export function readOptions<const Options extends NonNullable<ParseArgsConfig["options"]>>(
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options }>>["values"] {
  const kept = Object.keys(options).find(isKeptByNpm);
  if (!kept) return parseArgs({ options }).values;
  const script = process.env.npm_lifecycle_event;
  throw new Error(`Nothing was done: npm kept --${kept} for itself. Write npm run ${script} -- --${kept}.`);
}

export function readUrl(typed: string): string {
  if (/^https?:\/\//i.test(typed) && URL.canParse(typed)) return new URL(typed).origin;
  throw new Error(`Give the service's URL, such as https://nodcheck.example.workers.dev, not "${typed}".`);
}

/** Retries `probe` while a change propagates. Each failure is printed, so that a real fault stays visible. */
export async function waitFor(what: string, probe: () => Promise<void>, minutes = 1): Promise<void> {
  const attempts = minutes * ATTEMPTS_A_MINUTE;
  for (let attempt = 1; ; attempt++) {
    try {
      return await probe();
    } catch (error) {
      if (attempt >= attempts) throw new Error(`Gave up waiting for ${what}: ${describe(error)}`);
      console.log(`Waiting for ${what} (try ${attempt} of ${attempts}): ${describe(error)}`);
      await setTimeout(PAUSE_MS);
    }
  }
}

function describe(error: unknown): string {
  const { message, cause } = error as Error;
  return cause instanceof Error ? `${message} (${cause.message})` : message;
}
