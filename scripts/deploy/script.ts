import { setTimeout } from "node:timers/promises";

const ATTEMPTS = Number(process.env.WAIT_ATTEMPTS ?? 20);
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

/** A change takes a moment to reach every location. Each retry is printed, so lag never hides a fault. */
export async function waitFor(what: string, probe: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await probe();
    } catch (error) {
      if (attempt >= ATTEMPTS) throw new Error(`Gave up waiting for ${what}: ${describe(error)}`);
      console.log(`Waiting for ${what} (try ${attempt} of ${ATTEMPTS}): ${describe(error)}`);
      await setTimeout(PAUSE_MS);
    }
  }
}

function describe(error: unknown): string {
  const { message, cause } = error as Error;
  return cause instanceof Error ? `${message} (${cause.message})` : message;
}
