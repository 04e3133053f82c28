import { spawnSync } from "node:child_process";

/** A Python that has the `cryptography` package, if there is one. CI requires it. */
export const python = ["python3", "/usr/bin/python3"].find(
  (candidate) => spawnSync(candidate, ["-c", "import cryptography"]).status === 0,
);

if (!python) {
  if (process.env.REQUIRE_PYTHON) throw new Error("No Python with the cryptography package");
  console.warn("SKIPPED: tests that verify records in Python. Install python3 and its cryptography package.");
}
