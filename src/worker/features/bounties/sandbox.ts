import { Refusal } from "../../../core/codes/refusal.ts";
import { utf8 } from "../../../core/lib/bytes.ts";
import { text } from "../../../core/lib/text.ts";
import { SANDBOX_LIMITS, type SandboxJob } from "../../../core/sandbox-protocol.ts";
import type { Context } from "../../platform/context.ts";
import { type EndedRun, runInSandbox } from "../../platform/sandbox/run.ts";

/** If the sandbox itself fails, refuses the call before any fee is taken. */
export async function runTests(context: Context, job: SandboxJob): Promise<EndedRun> {
  const run = await runInSandbox(context, job);
  if (run.outcome === "unavailable") throw new Refusal("sandbox_unavailable");
  return run;
}

export function limitSize(path: string, value: string, most: number = SANDBOX_LIMITS.sourceBytes): void {
  if (value.length <= most && utf8(value).length <= most) return;
  throw new Refusal("too_large", {
    path,
    message: text(`${path} is over ${most / 1024} KiB.`, `${path} 超过 ${most / 1024} KiB。`),
    next: [text(`Shorten ${path}, and send it again.`, `请缩短 ${path} 后重新发送。`)],
  });
}
