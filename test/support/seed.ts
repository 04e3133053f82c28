import fc from "fast-check";

// Seeded, so that a failure repeats. FUZZ_SEED and FUZZ_RUNS turn the same properties into a long fuzzing run.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 20261225),
  numRuns: Number(process.env.FUZZ_RUNS ?? 200),
});
