import { readdir } from "node:fs/promises";
import { cpus } from "node:os";
import type { Benchmark, Figure } from "./benchmark.ts";

// `npm run bench` runs every file in cases/; `npm run bench -- checks urls` runs only those named.
const files = await readdir(new URL("cases", import.meta.url));
const known = files.map((file) => file.replace(/\.ts$/, ""));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark named ${unknown.join(", ")}. There are: ${known.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores, ${cpus()[0]?.model}`);
for (const name of wanted) {
  const { benchmark }: { benchmark: Benchmark } = await import(`./cases/${name}.ts`);
  console.log(`\n${name}`);
  for await (const line of benchmark()) {
    if ("skipped" in line) console.log(`  SKIPPED  ${line.label}: ${line.skipped}`);
    else report(line);
  }
}

function report({ label, measured, ratio, atLeast, atMost }: Figure): void {
  const target = atLeast === undefined ? atMost && `at most ${atMost}` : `at least ${atLeast}`;
  const isMet = ratio >= (atLeast ?? -Infinity) && ratio <= (atMost ?? Infinity);
  const state = target ? (isMet ? "met" : "MISSED") : "";
  console.log(`  ${state.padEnd(7)}  ${label}: ${ratio.toFixed(2)} (${target ?? "no target"}); ${measured}`);
  if (!isMet) process.exitCode = 1;
}
