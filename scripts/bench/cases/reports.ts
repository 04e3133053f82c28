import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { SaxesParser } from "saxes";
import { plan, run } from "../../../src/core/engine/run.ts";
import type { Json } from "../../../src/core/lib/json.ts";
import { type Benchmark, type Figure, interleave, milliseconds } from "../benchmark.ts";
import { smallestHeap, tenfoldGrowth } from "../scaling.ts";

const MIB = 1024 * 1024;
const JUNIT_SIZE = 7 * MIB;
const LOG_SIZE = 8_000_000;
const HEAP_LIMIT_MB = 64;
const ROUNDS = 7;

const TESTS_PASS = { type: "tests_pass", path: "report" };
const NETWORK = { fetch, allowPrivate: false, origin: "http://localhost" };

function junit(size: number): string {
  const cases = fill(
    size,
    (n) =>
      `<testcase classname="tests.api.test_module_${n % 400}" name="test_handles_case_${n}" time="0.003">` +
      `<system-out>request ${n} &amp; its answer</system-out></testcase>\n`,
  );
  return flat(`<?xml version="1.0"?>\n<testsuite name="pytest" failures="0">\n${cases}</testsuite>\n`);
}

function pytestLog(size: number): string {
  const results = fill(size, (n) => `tests/test_api.py::test_handles_case_${n} PASSED    [ 50%]\n`);
  return flat(`===== test session starts =====\n${results}===== 9 passed in 0.12s =====\n`);
}

function oneLineLog(size: number): string {
  return flat(`${".".repeat(size)}\n9 passed in 0.12s\n`);
}

function fill(size: number, piece: (n: number) => string): string {
  const pieces: string[] = [];
  for (let length = 0; length < size; ) {
    const next = piece(pieces.length);
    pieces.push(next);
    length += next.length;
  }
  return pieces.join("");
}

/** Flattens V8's rope of concatenated strings into one string, like one read from a request body. */
function flat(content: string): string {
  return Buffer.from(content).toString();
}

async function judge(report: string, criteria: Json[] = [TESTS_PASS]): Promise<void> {
  const results = await run(plan({ criteria, evidence: { report } }), NETWORK);
  if (results.some(({ finding }) => finding.outcome !== "met")) throw new Error("The report did not pass.");
}

async function compare(
  label: string,
  atMost: number,
  work: () => unknown,
  baseline: () => unknown,
): Promise<Figure> {
  const times = await interleave(ROUNDS, {
    work: () => milliseconds(work),
    baseline: () => milliseconds(baseline),
  });
  return {
    label,
    measured: `${times.work.toFixed(1)} ms against ${times.baseline.toFixed(1)} ms`,
    ratio: times.work / times.baseline,
    atMost,
  };
}

function growth(label: string, make: (size: number) => string, size: number): Promise<Figure> {
  return tenfoldGrowth(label, judge, [make(size), make(size / 10)]);
}

export const benchmark: Benchmark = async function* () {
  const report = junit(JUNIT_SIZE);
  const fifty = Array.from({ length: 50 }, (_, n) => ({ ...TESTS_PASS, min: n + 1 }));
  yield await compare(
    "7 MiB of JUnit, to a bare streaming parse",
    1.5,
    () => judge(report),
    () => new SaxesParser().write(report).close(),
  );
  yield await compare(
    "50 criteria on one report, to one",
    1.3,
    () => judge(report, fifty),
    () => judge(report),
  );
  yield smallestHeap("7 MiB of JUnit", import.meta.url, report, HEAP_LIMIT_MB);
  yield await growth("7 MiB of JUnit", junit, JUNIT_SIZE);
  yield await growth("8 MB of pytest -v", pytestLog, LOG_SIZE);
  yield await growth("a log with one 8 MB line", oneLineLog, LOG_SIZE);
};

if (process.argv[1] === fileURLToPath(import.meta.url)) await judge(readFileSync(0, "utf8"));
