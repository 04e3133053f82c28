import type { Break, SandboxJob, SandboxTestResult } from "../core/sandbox-protocol.ts";

/** What the page and its two Web Workers say to each other. */

export type WorkerRole = "tests" | "solution";

/** The page's first message to either. */
export interface Setup {
  role: WorkerRole;
  channel: SharedArrayBuffer;
  output: SharedArrayBuffer;
  /** The interpreter's files, as blob URLs by name. */
  files: Record<string, string>;
}

export type WorkerMessage =
  | { type: "ready" }
  | { type: "fault"; message: string }
  | { type: "test"; index: number; test: SandboxTestResult }
  | { type: "end"; broke?: Break };

const post = globalThis.postMessage.bind(globalThis) as (message: WorkerMessage) => void;

export function tellPage(message: WorkerMessage): void {
  post(message);
}

/** Ends the run, and blocks this Web Worker until the page terminates it. */
export function halt(broke: Break): never {
  post({ type: "end", broke });
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

/** Starts a Web Worker. What `prepare` returns is called when the run begins; only the tests get the job. */
export function startWorker(prepare: (setup: Setup) => Promise<(job: SandboxJob) => void>): void {
  const nextMessage = <Data>(): Promise<Data> =>
    new Promise((resolve) => addEventListener("message", (event) => resolve(event.data), { once: true }));
  nextMessage<Setup>()
    .then(prepare)
    .then(async (begin) => {
      // Another thread would outlive a halt, and multiply the memory that a run can take.
      Reflect.deleteProperty(globalThis, "Worker");
      post({ type: "ready" });
      return begin(await nextMessage<SandboxJob>());
    })
    .catch((error) => post({ type: "fault", message: String(error) }));
}
