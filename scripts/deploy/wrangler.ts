import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

/** WRANGLER names another script to run in wrangler's place, as the tests do. */
const SCRIPT = process.env.WRANGLER ?? "node_modules/wrangler/bin/wrangler.js";

export class WranglerFailed extends Error {}

/** Runs wrangler on this terminal, where it can ask and show its progress. */
export async function wrangler(args: string[], env: Record<string, string> = {}): Promise<void> {
  const child = spawn(process.execPath, [SCRIPT, ...args], {
    stdio: "inherit",
    env: { ...process.env, ...env },
  });
  const [status] = await once(child, "close");
  if (status !== 0) throw new WranglerFailed(`wrangler ${args[0]} failed: see its message above.`);
}

/** Runs wrangler and parses the JSON list that it prints. On failure, the error includes its output. */
export async function wranglerList<Entry>(args: string[]): Promise<Entry[]> {
  const child = spawn(process.execPath, [SCRIPT, ...args], { stdio: ["ignore", "pipe", "pipe"] });
  const [output, errors, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (status !== 0)
    throw new WranglerFailed(`wrangler ${args.join(" ")} failed:\n${errors.trim() || output.trim()}`);
  // Notices, such as one about a proxy, come before the list.
  return JSON.parse(output.slice(output.search(/^\[/m)));
}

/** Calls `use` with a temporary owner-only file, so that a secret is never in arguments or left on disk. */
export async function withPrivateFile<Result>(
  name: string,
  content: string,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "nodcheck-"));
  try {
    await writeFile(join(folder, name), content, { mode: 0o600 });
    return await use(join(folder, name));
  } finally {
    await rm(folder, { recursive: true });
  }
}
