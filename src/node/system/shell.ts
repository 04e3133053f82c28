import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:os";
import type { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../core/lib/time.ts";
import { Failure } from "./failure.ts";
import { type CapturedOutput, Output } from "./output.ts";
import { onSignal } from "./signals.ts";
import { ifKilled } from "./watchdog.ts";

export { MOST_OUTPUT_BYTES } from "./output.ts";

/** How long to wait for a finished command's last output, and between SIGTERM and SIGKILL. */
const GRACE = SECOND;
const POLL = 20;
/** Secrets that are meant for nodcheck, and not for what it runs. */
const WITHHELD = { NODCHECK_KEY: undefined, NODCHECK_CI_TOKEN: undefined, NODCHECK_GITHUB_TOKEN: undefined };
const HAS_GROUPS = process.platform !== "win32";
/** What `timeout` exits with. */
export const TIMED_OUT = 124;

export interface ShellResult extends CapturedOutput {
  exitCode: number;
  /** A signal ended it. */
  wasKilled?: boolean;
}

export interface ShellOptions {
  /** The command's whole environment, in place of this process's. */
  variables?: NodeJS.ProcessEnv;
  /** Sends stdout and stderr to these separate streams. Nothing is then kept or logged. */
  streams?: { stdout: Writable; stderr: Writable };
}

export type Shell = (
  line: string,
  folder: string,
  timeoutMs: number,
  options?: ShellOptions,
) => Promise<ShellResult>;

export class TimedOut extends Failure {
  readonly ran: ShellResult;

  constructor(line: string, timeoutMs: number, printed: CapturedOutput) {
    super(
      `\`${line}\` timed out after ${timeoutMs / SECOND} s, and was stopped. Make it end by itself, or raise --timeout ("timeout" in nodcheck.json).`,
    );
    this.ran = { exitCode: TIMED_OUT, ...printed };
  }
}

/** A value for NODCHECK_RUN_ID. It starts with a letter, so that it is a valid database name. */
export function newRunId(): string {
  return `n${randomBytes(6).toString("hex")}`;
}

/**
 * Calls `work` with a shell, and a signal that aborts on Ctrl-C or with `signal`. Background processes,
 * such as a server for a URL check, are stopped when `work` returns or throws.
 */
export async function withShell<Result>(
  work: (shell: Shell, interruption: AbortSignal) => Promise<Result>,
  { signal }: { signal?: AbortSignal } = {},
): Promise<Result> {
  const started: { child: ChildProcess; dismissWatchdog: () => void }[] = [];
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort(new Failure("Interrupted, so there is no verdict."));
  const interrupted = once(interruption.signal, "abort").then(() =>
    Promise.reject(interruption.signal.reason),
  );
  const release = onSignal(interrupt);
  signal?.addEventListener("abort", interrupt);
  if (signal?.aborted) interrupt();
  const runId = newRunId();
  const shell: Shell = (line, folder, timeoutMs, { variables, streams } = {}) => {
    interruption.signal.throwIfAborted();
    const env = { ...(variables ?? { ...process.env, NODCHECK_RUN_ID: runId }), ...WITHHELD };
    // `2>&1` keeps the output in order. `detached` makes a process group, so children can be killed too.
    const script = HAS_GROUPS && !streams ? `exec 2>&1; ${line}` : line;
    const child = spawn(script, {
      cwd: folder,
      env,
      shell: true,
      detached: HAS_GROUPS,
      stdio: ["ignore", "pipe", "pipe"],
    });
    started.push({ child, dismissWatchdog: ifKilled('kill -s KILL -- "-$1"', `${child.pid}`) });
    return Promise.race([finish(child, line, timeoutMs, streams), interrupted]);
  };
  try {
    return await Promise.race([interrupted, work(shell, interruption.signal)]);
  } finally {
    await Promise.all(started.map(({ child, dismissWatchdog }) => stopGroup(child).then(dismissWatchdog)));
    signal?.removeEventListener("abort", interrupt);
    release();
  }
}

async function finish(
  child: ChildProcess,
  line: string,
  timeoutMs: number,
  streams: ShellOptions["streams"],
): Promise<ShellResult> {
  const output = streams ? undefined : new Output(line);
  const printed = (): CapturedOutput => output?.printed() ?? { output: "", isCut: false };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.on("data", (chunk) => (streams ? streams[name].write(chunk) : output?.add(chunk)));
  }
  const closed = new Promise((resolve) => child.once("close", resolve));
  const exit = await Promise.race([once(child, "exit"), sleep(timeoutMs, undefined, { ref: false })]);
  if (!exit) {
    await stopGroup(child);
    throw new TimedOut(line, timeoutMs, printed());
  }
  // A background process may hold the pipe open, so wait only briefly. Reading goes on, so it never blocks.
  await Promise.race([closed, sleep(GRACE, undefined, { ref: false })]);
  for (const name of ["stdout", "stderr"] as const) {
    if (streams) child[name]?.removeAllListeners("data");
    streams?.[name].end();
  }
  const [status, signal] = exit as [number | null, NodeJS.Signals];
  return { exitCode: status ?? 128 + constants.signals[signal], wasKilled: status === null, ...printed() };
}

async function stopGroup(child: ChildProcess): Promise<void> {
  if (signalGroup(child, "SIGTERM")) {
    for (let waited = 0; waited < GRACE && signalGroup(child, 0); waited += POLL) await sleep(POLL);
    signalGroup(child, "SIGKILL");
  }
  // A process that left the group must not keep this one alive through the pipes.
  child.stdout?.destroy();
  child.stderr?.destroy();
}

/** False once nothing is left to signal. */
function signalGroup(child: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  try {
    return HAS_GROUPS && child.pid ? process.kill(-child.pid, signal) : child.kill(signal);
  } catch {
    return false;
  }
}
