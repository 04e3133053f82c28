import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type LocalService, launch } from "../../src/node/serve/launch.ts";
import { type Figure, interleave } from "./benchmark.ts";
import { type Load, requestsPerSecond } from "./load.ts";

const ROUNDS = 25;
const BUSY: Load = { requests: 600, connections: 16 };

const BODY = JSON.stringify({
  criteria: [
    "at least 3 boundary cases",
    { text: "the log is attached", check: { type: "evidence_present", key: "test_log" } },
    { type: "json_path", path: "summary.failed", equals: 0 },
  ],
  evidence: { test_log: "all 9 passed", boundary_cases: [1, 2, 3], summary: { failed: 0 } },
});

export interface Contender extends LocalService {
  stop(): Promise<void>;
}

/** Starts the Worker, or the script `entry` in its place, with fresh storage and the same settings. */
export async function startContender(entry?: string): Promise<Contender> {
  const stateFolder = await mkdtemp(join(tmpdir(), "nodcheck-bench-"));
  const service = await launch({ port: 0, stateFolder, entry, settings: { FREE_CHECKS: "1000000" } });
  return {
    ...service,
    stop: () => service.miniflare.dispose().then(() => rm(stateFolder, { recursive: true })),
  };
}

export function checksPerSecond({ url }: Contender, load: Load): Promise<number> {
  return requestsPerSecond(`${url}/v1/check`, BODY, load);
}

/** Measures the two services in alternating rounds, and then stops them. */
export async function compareThroughput(
  subject: Contender,
  baseline: Contender,
  load: Load = BUSY,
): Promise<Pick<Figure, "ratio" | "measured">> {
  try {
    const rates = await interleave(ROUNDS, {
      subject: () => checksPerSecond(subject, load),
      baseline: () => checksPerSecond(baseline, load),
    });
    return {
      ratio: rates.subject / rates.baseline,
      measured: `${rates.subject.toFixed(0)} against ${rates.baseline.toFixed(0)} a second`,
    };
  } finally {
    await Promise.all([subject.stop(), baseline.stop()]);
  }
}
