import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { cut } from "../../../core/lib/text.ts";
import { MINUTE } from "../../../core/lib/time.ts";
import type { Host } from "../../hosts/host.ts";
import { findLauncher, isHookCommand } from "../../hosts/launcher.ts";
import { HOST_NAMES, HOSTS } from "../../hosts/registry.ts";
import { asFailure } from "../../system/failure.ts";
import { displayPath, readText } from "../../system/files.ts";
import { withShell } from "../../system/shell.ts";
import { type Diagnosis, note, ok, problem, warning } from "./diagnosis.ts";

/** In seconds: what one command may take, and what a whole check may. */
export interface Limits {
  command: number;
  stop: number;
}

export async function examineHooks(limits: Limits): Promise<Diagnosis[]> {
  const diagnoses: Diagnosis[] = [];
  for (const host of HOSTS) {
    diagnoses.push(
      ...(await examineHost(host, limits).catch((error) => [problem(asFailure(error).message)])),
    );
  }
  if (diagnoses.length > 0) return diagnoses;
  return [problem(`No coding agent has the hook. Run nodcheck init --agent ${HOST_NAMES.join("|")}`)];
}

/** Empty for a host that has no nodcheck hook. */
async function examineHost(host: Host, limits: Limits): Promise<Diagnosis[]> {
  const { title, hookFile, mcpFile, otherHookFiles = [], offSwitch, advice } = host;
  const paths = new Set(
    [hookFile.path, ...otherHookFiles, join(homedir(), hookFile.path)].map((path) => resolve(path)),
  );
  const files = [...paths]
    .filter(existsSync)
    .map((path) => ({ path: displayPath(path), text: readText(path) }));
  const installed = files.find(({ text }) => commandsIn(text).length > 0);
  if (!installed) return [];
  const off = files.find(({ text }) => offSwitch?.test(text));
  const faults = [
    ...(off ? [problem(`${off.path} switches off every hook of ${title}.`)] : []),
    ...examineSettings(host, installed, limits),
    ...(await examineStart(host, installed.text)),
  ];
  const hasServer = existsSync(mcpFile.path) && isComplete(mcpFile, readText(mcpFile.path), 0);
  return [
    ...(faults.length > 0 ? faults : [ok(`${title} has the hook in ${installed.path}, and it starts.`)]),
    ...(hasServer ? [ok(`${title} has the MCP server in ${mcpFile.path}.`)] : []),
    ...advice.map(note),
  ];
}

function examineSettings(
  { name, hookFile }: Host,
  { path, text }: { path: string; text: string },
  limits: Limits,
): Diagnosis[] {
  const mend = `Run \`nodcheck init --agent ${name}\`.`;
  const withEvents = hookFile.install(text, { launcher: findLauncher(), stopSeconds: 0 });
  const tooShort = `The hook's timeout in ${path} is under the ${limits.stop} s that a check may take, and past it the agent stops unchecked. ${mend}`;
  return [
    ...(withEvents === text ? [] : [warning(`The hook in ${path} lacks an event or a timeout. ${mend}`)]),
    ...(isComplete(hookFile, withEvents, limits.stop)
      ? []
      : [(isComplete(hookFile, withEvents, limits.command) ? warning : problem)(tooShort)]),
  ];
}

/** Whether installing again would leave the settings unchanged. */
function isComplete(file: Host["hookFile"], text: string, stopSeconds: number): boolean {
  return file.install(text, { launcher: findLauncher(), stopSeconds }) === text;
}

/** Runs each hook command with no event. One that starts answers NOT VERIFIED and changes nothing. */
function examineStart({ title, projectVariable }: Host, settings: string): Promise<Diagnosis[]> {
  const variables = { ...process.env, ...(projectVariable && { [projectVariable]: process.cwd() }) };
  return withShell(async (shell) => {
    for (const command of commandsIn(settings)) {
      const { output } = await shell(command, ".", MINUTE, { variables });
      if (!output.includes("NOT VERIFIED"))
        return [problem(`${title} can't start \`${command}\`: ${cut(output.trim(), 200)}`)];
    }
    return [];
  });
}

/** Every host's file holds the command as a JSON string. Other strings, such as messages, must never be run. */
function commandsIn(settings: string): string[] {
  const strings =
    settings.match(/(?<="(?:command|bash)"\s*:\s*|\bCOMMAND\s*=\s*)"(?:[^"\\\n]|\\["\\/bfnrtu])*"/g) ?? [];
  return [...new Set(strings)].filter(isHookCommand).map((string) => JSON.parse(string));
}
