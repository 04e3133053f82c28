import {
  type Break,
  type BreakReason,
  type RunReport,
  SANDBOX_LIMITS,
  type SandboxJob,
  type SandboxLanguage,
  type SandboxPage,
  type SandboxTestResult,
} from "../core/sandbox-protocol.ts";
import { channelMemory } from "./channel.ts";
import { download } from "./download.ts";
import type { Setup, WorkerMessage, WorkerRole } from "./messages.ts";
import { outputMemory, readOutput } from "./output.ts";

/** The reasons that the untrusted solution may give for stopping. Any other message counts as an exit. */
const SOLUTION_BREAKS: readonly (BreakReason | undefined)[] = ["memory", "output_flood"];

const output = outputMemory();
let workers: Record<WorkerRole, Worker>;

async function start(language: SandboxLanguage): Promise<void> {
  const { scripts, files } = await download(language);
  giveUpNetwork();
  const channel = channelMemory();
  const launch = (role: WorkerRole): Promise<Worker> =>
    launchWorker(scripts[role], { role, channel, output, files });
  const [tests, solution] = await Promise.all([launch("tests"), launch("solution")]);
  workers = { tests, solution };
}

function giveUpNetwork(): void {
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = "script-src blob: 'unsafe-eval'; connect-src blob:";
  document.head.append(policy);
}

function launchWorker(script: string, setup: Setup): Promise<Worker> {
  const worker = new Worker(script, { type: "module" });
  worker.postMessage(setup);
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) =>
      data.type === "fault" ? reject(new Error(data.message)) : resolve(worker);
  });
}

async function run(job: SandboxJob): Promise<RunReport> {
  const tests: SandboxTestResult[] = [];
  const broke = await new Promise<Break | undefined>((end, fail) => {
    setTimeout(() => end({ reason: "timeout" }), SANDBOX_LIMITS.runMs);
    workers.tests.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (data.type === "test") tests[data.index] = data.test;
      if (data.type === "end") end(data.broke);
      if (data.type === "fault") fail(new Error(data.message));
    };
    workers.solution.onmessage = ({ data }) => {
      const reason = data?.broke?.reason;
      end({ reason: SOLUTION_BREAKS.includes(reason) ? reason : "solution_exited" });
    };
    workers.solution.postMessage({});
    workers.tests.postMessage(job);
  });
  workers.tests.terminate();
  workers.solution.terminate();
  return { tests, stdout: readOutput(output, "stdout"), stderr: readOutput(output, "stderr"), broke };
}

Object.assign(globalThis, { sandbox: { start, run } satisfies SandboxPage });
