import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** What the operator needs later, and can't read back from Cloudflare. It never holds a signing key. */
interface Notes {
  url?: string;
  OPERATOR_KEY?: string;
}

export const NOTES_PATH = process.env.DEPLOYMENT_NOTES ?? ".nodcheck/deployment.json";

export async function readNotes(): Promise<Notes> {
  return existsSync(NOTES_PATH) ? JSON.parse(await readFile(NOTES_PATH, "utf8")) : {};
}

export async function addNotes(notes: Notes): Promise<void> {
  await mkdir(dirname(NOTES_PATH), { recursive: true, mode: 0o700 });
  await writeFile(NOTES_PATH, `${JSON.stringify({ ...(await readNotes()), ...notes }, null, 2)}\n`, {
    mode: 0o600,
  });
}
