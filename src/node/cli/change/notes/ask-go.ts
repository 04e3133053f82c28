import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** What Go prints, or nothing if it fails. With modules off, it neither downloads anything nor rewrites go.mod. */
export async function askGo(root: string, args: readonly string[]): Promise<string> {
  const env = { ...process.env, PWD: root, GO111MODULE: "off", GOTOOLCHAIN: "local" };
  const { stdout } = await promisify(execFile)("go", args, { cwd: root, env }).catch(() => ({ stdout: "" }));
  return stdout;
}
