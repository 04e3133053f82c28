import { PassThrough } from "node:stream";
import { SECOND } from "../../../core/lib/time.ts";
import { Failure } from "../../system/failure.ts";
import { withShell } from "../../system/shell.ts";
import { type StandingSettings, settingsPath } from "../settings.ts";
import { collect, type Observation } from "./observation.ts";
import { digestOfWorkingFiles } from "./workspace.ts";

const TIMEOUT = 300 * SECOND;
const STOPPED = `The command was stopped, or ran for over ${TIMEOUT / SECOND} s. Try again.`;
/** What a shell exits with when it can't start the program. */
const NOT_STARTED = [126, 127];

export async function observeCommand(line: string, settings: StandingSettings): Promise<Observation> {
  if (!settings.command_allowlist.includes(line)) {
    throw new Error(
      `That command is not in command_allowlist. A person can add the exact line in ${settingsPath()}.`,
    );
  }
  const before = await digestOfWorkingFiles(settings.workspace);
  const { status, stdout, stderr } = await run(line, settings.workspace);
  if (NOT_STARTED.includes(status)) throw new Error(`The command could not be started: ${stderr}`);
  const after = await digestOfWorkingFiles(settings.workspace);
  return {
    bytes: stdout,
    alsoShown: stderr.toString(),
    failure: status === 0 ? undefined : `the command exited with ${status}`,
    // Output varies from run to run (timings), so a repeat is detected by the files. The digest after the run
    // is included so that a report written by the run doesn't look like new work next time.
    circumstances: [`${before} ${line}`, `${after} ${line}`],
  };
}

/** The two streams stay apart, since a sha256 is of standard output alone. */
async function run(
  line: string,
  folder: string,
): Promise<{ status: number; stdout: Buffer; stderr: Buffer }> {
  const streams = { stdout: new PassThrough(), stderr: new PassThrough() };
  try {
    const [{ exitCode, wasKilled }, stdout, stderr] = await withShell((shell) =>
      Promise.all([
        shell(line, folder, TIMEOUT, { streams }),
        collect(streams.stdout, "The command's output"),
        collect(streams.stderr, "The command's output"),
      ]),
    );
    if (wasKilled) throw new Error(STOPPED);
    return { status: exitCode, stdout, stderr };
  } catch (error) {
    throw error instanceof Failure ? new Error(STOPPED) : error;
  }
}
