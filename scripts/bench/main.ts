import { readdir } from "node:fs/promises";
import { cpus } from "node:os";
import type { Benchmark } from "./benchmark.ts";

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
    if ("skipped" in line) {
      console.log(`  SKIPPED  ${line.label}: ${line.skipped}`);
      continue;
    }
    const { label, measured, ratio, atLeast = -Infinity, atMost = Infinity } = line;
    const isMet = ratio >= atLeast && ratio <= atMost;
    const target = line.atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
    console.log(`  ${isMet ? "met    " : "MISSED "}  ${label}: ${ratio.toFixed(2)} (${target}); ${measured}`);
    if (!isMet) process.exitCode = 1;
  }
}
