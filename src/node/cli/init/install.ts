import { existsSync } from "node:fs";
import { SECOND } from "../../../core/lib/time.ts";
import type { Host, SettingsFile, Setup } from "../../hosts/host.ts";
import { findLauncher } from "../../hosts/launcher.ts";
import { asFailure, Failure } from "../../system/failure.ts";
import { readText, writeText } from "../../system/files.ts";
import { jobFrom } from "../check/job-from.ts";
import type { Source } from "../criteria/source.ts";
import { ignores } from "./project-files.ts";

/** A command may run on the work tree, on the base, with the original tests, and once more as a retry. */
const RUNS_OF_EACH_COMMAND = 4;
const NOT_INSTALLED =
  "nodcheck is installed neither globally nor in this project, so the settings name this copy of it. Install it before you share them.";

export interface Installed {
  name: string;
  title: string;
  files: { path: string; holds: "hook" | "MCP server"; changed: boolean }[];
  next: string[];
}

/** The longest that a check can take before nodcheck's own limits end it. */
export function stopSecondsFor(source: Source): number {
  const { wanted, config } = jobFrom(source);
  const commands = Object.keys({ ...config.run, ...config.hook?.run }).length;
  return Math.ceil(((commands * RUNS_OF_EACH_COMMAND + 2) * wanted.timeoutMs) / SECOND);
}

/** Writes nothing unless every file can be merged. */
export async function installAgent(host: Host, withMcp: boolean, stopSeconds: number): Promise<Installed> {
  const setup = { launcher: findLauncher(), stopSeconds };
  const wanted = [
    [host.hookFile, "hook"] as const,
    ...(withMcp ? [[host.mcpFile, "MCP server"] as const] : []),
  ];
  // The hook and the server may share a file.
  const edited = new Map<string, string>();
  const files = wanted.map(([file, holds]) => {
    const current = edited.get(file.path) ?? (existsSync(file.path) ? readText(file.path) : undefined);
    const merged = merge(file, current, setup);
    if (merged !== current) edited.set(file.path, merged);
    return { path: file.path, holds, changed: merged !== current };
  });
  for (const [path, text] of edited) writeText(path, text);
  const next = [
    ...(setup.launcher === "this_copy" ? [NOT_INSTALLED] : []),
    ...((await ignores(host.hookFile.path))
      ? [`Git ignores ${host.hookFile.path}, so other clones won't get the hook.`]
      : []),
    ...host.advice,
  ];
  return {
    name: host.name,
    title: host.title,
    files,
    next: [...next, "`nodcheck doctor` says whether all of it would work."],
  };
}

function merge(file: SettingsFile, current: string | undefined, setup: Setup): string {
  try {
    return file.install(current, setup);
  } catch (error) {
    const advice = "Mend it and run this again, or move it aside and copy in what nodcheck then writes.";
    throw new Failure(`${file.path} was left as it is. ${asFailure(error).message} ${advice}`);
  }
}
