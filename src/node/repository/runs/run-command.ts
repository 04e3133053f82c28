import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { MEBIBYTE } from "../../system/files.ts";
import { type Shell, type ShellResult, TimedOut } from "../../system/shell.ts";
import type { ProbeEvent, ProbeSettings } from "../probes/protocol.ts";
import { setUpProbes } from "./probes.ts";
import type { Command, CommandRun, RunError, RunSettings } from "./run.ts";
import { reportFromProbes, reportFromTexts } from "./test-report.ts";

const MOST_REPORT_BYTES = 64 * MEBIBYTE;
/** What a shell exits with when it can't start the program. */
const NOT_STARTED = 127;

/** Where and how commands run: in the work tree, or in one copy. */
export interface RunContext {
  shell: Shell;
  settings: RunSettings;
  probeSettings: ProbeSettings;
  variables: NodeJS.ProcessEnv;
  /** A folder of ours for the probes. */
  scratch: string;
}

export interface ProbedRun {
  run: CommandRun;
  events: ProbeEvent[];
  /** The text of each of `outputs` that the command wrote. */
  outputs: Record<string, string>;
}

/** Runs a command with the probes in place. */
export async function runCommand(site: RunContext, command: Command): Promise<ProbedRun> {
  const root = site.probeSettings.copy ?? site.probeSettings.workTree;
  const probes = setUpProbes(site.scratch, site.probeSettings, site.variables);
  const written = watchOutputs(root, site.settings.outputs);
  const { fault, ...ran } = await start(site, command.line, resolve(root, command.folder), probes.variables);
  const [events, outputs] = [probes.events(), written()];
  const probed = reportFromProbes(events, root, ran);
  const report =
    probed.runners.length > 0
      ? probed
      : (reportFromTexts(Object.values(outputs), root, command.folder) ??
        reportFromTexts(ran.isCut ? [] : [ran.output], root, command.folder) ??
        probed);
  const faults: RunError[] = fault ? [{ kind: "other", package: command.folder, message: fault }] : [];
  return { run: { command, ...ran, ...report, errors: [...faults, ...report.errors] }, events, outputs };
}

/**
 * In a copy, a timeout or a missing folder is returned as that tree's result. In the work tree, a timeout
 * throws.
 */
async function start(
  { shell, settings, probeSettings }: RunContext,
  line: string,
  folder: string,
  variables: NodeJS.ProcessEnv,
): Promise<ShellResult & { fault?: string }> {
  if (probeSettings.copy && !existsSync(folder)) {
    return {
      exitCode: NOT_STARTED,
      output: "",
      isCut: false,
      fault: `The folder that \`${line}\` runs in is missing.`,
    };
  }
  try {
    return await shell(line, folder, settings.timeoutMs, { variables });
  } catch (error) {
    if (error instanceof TimedOut && probeSettings.copy) return { ...error.ran, fault: error.message };
    throw error;
  }
}

function watchOutputs(root: string, paths: readonly string[]): () => Record<string, string> {
  const stampOf = (path: string): number | undefined => {
    const entry = statSync(resolve(root, path), { throwIfNoEntry: false });
    return entry?.isFile() && entry.size <= MOST_REPORT_BYTES ? entry.ctimeMs : undefined;
  };
  const before = paths.map(stampOf);
  return () => {
    const written = paths.filter((path, index) => ![undefined, before[index]].includes(stampOf(path)));
    return Object.fromEntries(written.map((path) => [path, readFileSync(resolve(root, path), "utf8")]));
  };
}
