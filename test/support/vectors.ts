import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

const folder = resolve(process.env.TEST_VECTORS ?? join(import.meta.dirname, "../../../shared/vectors"));

/** Other projects' test data lives outside the repository. CI requires it; elsewhere its tests are skipped. */
export const hasVectors = existsSync(folder);

if (!hasVectors) {
  if (process.env.REQUIRE_VECTORS) throw new Error(`No test vectors in ${folder}`);
  console.warn("SKIPPED: tests on other projects' vectors. Set TEST_VECTORS to their folder to run them.");
}

export const vectorPath = (...parts) => join(folder, ...parts);
