import { createHash } from "node:crypto";
import module from "node:module";
import { type Benchmark, type Figure, interleave, milliseconds } from "../benchmark.ts";
import { inProject, type Project } from "../project.ts";

const ROUNDS = 30;
const README = "# Demo\n\n## Install\n\nnpm install demo\n";

/** Sentences and objects, of the kinds that a repository's checklist has. */
const CONFIG = {
  criteria: [
    "all tests pass",
    "coverage is at least 80%",
    "the build succeeds",
    "README.md mentions Install",
    "at least 3 boundary cases",
    "p95_ms is under 200",
    "no errors",
    { type: "evidence_present", key: "changelog" },
    { type: "json_path", path: "release.version", equals: "1.2.0" },
    { type: "hash_matches", path: "README.md", sha256: createHash("sha256").update(README).digest("hex") },
  ],
  evidence: {
    test_log: "collected 9 items\n\ntests/test_a.py .........  [100%]\n\n====== 9 passed in 0.12s ======\n",
    coverage: "87.5%",
    build: { command: "npm run build", exit_code: 0 },
    boundary_cases: ["empty", "one", "many"],
    p95_ms: 120,
    errors: [],
    changelog: "Fixed rounding",
    release: { version: "1.2.0" },
  },
  files: { "README.md": "README.md" },
};

export const benchmark: Benchmark = () =>
  inProject({ "README.md": README, "nodcheck.json": JSON.stringify(CONFIG, null, 2) }, offlineCheck);

async function* offlineCheck({ node, nodcheck }: Project): AsyncIterable<Figure> {
  const printed = nodcheck(["check"]);
  if (!printed.includes("10 of 10 criteria met")) throw new Error(`The check printed: ${printed}`);
  const { bare, check } = await interleave(ROUNDS, {
    bare: () => milliseconds(() => node("-e", "0")),
    check: () => milliseconds(() => nodcheck(["check"])),
  });
  yield {
    label: "an offline check of ten criteria, against node -e 0",
    measured: `${check.toFixed(1)} ms against ${bare.toFixed(1)} ms`,
    ratio: check / bare,
    // Node 22 caches compiled code between runs, so its target is stricter.
    atMost: "enableCompileCache" in module ? 3 : 4,
  };
}
