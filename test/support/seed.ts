import fc from "fast-check";

const { FUZZ_SEED = 20261225, FUZZ_SECONDS } = process.env;

// Seeded, so that a failure repeats. FUZZ_SECONDS runs each of the same properties for that long instead.
fc.configureGlobal({
  seed: Number(FUZZ_SEED),
  ...(FUZZ_SECONDS
    ? { numRuns: 1e9, interruptAfterTimeLimit: 1000 * Number(FUZZ_SECONDS) }
    : { numRuns: 200 }),
});
