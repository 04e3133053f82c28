import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { findChromium } from "../../../src/node/serve/chromium.ts";
import { type Benchmark, interleave, milliseconds } from "../benchmark.ts";
import { startSandbox } from "../sandbox-service.ts";

const label = "A Python run, to one bare start of Pyodide";

const JOB = {
  language: "python",
  solution: "def add(a, b):\n    return a + b\n",
  tests: `import unittest
from solution import add

class Add(unittest.TestCase):
    def test_small(self):
        self.assertEqual(add(1, 2), 3)
`,
} as const;

const BARE_START = `
  import { loadPyodide } from "pyodide";
  const start = performance.now();
  await loadPyodide();
  console.log(Math.round(performance.now() - start).toString());`;

/** Milliseconds to load Pyodide in a new process, not counting Node's own start. */
async function bareStart(): Promise<number> {
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", BARE_START]);
  return Number(stdout);
}

export const benchmark: Benchmark = async function* () {
  const chromium = findChromium();
  if (!chromium) return yield { label, skipped: "no Chromium" };
  const sandbox = await startSandbox(chromium);
  const runJob = async (): Promise<void> => {
    const run = await sandbox.run(JOB);
    if (run.outcome !== "ended" || !run.passed) throw new Error(`The run failed: ${JSON.stringify(run)}`);
  };
  try {
    const { run, bare } = await interleave(3, { run: () => milliseconds(runJob), bare: bareStart });
    yield {
      label,
      measured: `${run.toFixed(0)} ms against ${bare.toFixed(0)} ms`,
      ratio: run / bare,
      atMost: 2,
    };
  } finally {
    await sandbox.stop();
  }
};
