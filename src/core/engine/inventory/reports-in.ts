import type { Json } from "../../lib/json.ts";
import { commandResult } from "../evidence/command.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { identifyReport, type ReportIdentity } from "../reports/identify.ts";
import { readTests } from "../reports/tests/read.ts";
import { nodeTest } from "../reports/tests/runners/node-test.ts";
import { totalOf } from "../reports/tests/tally.ts";
import { isCheck, isUnknown, readLine } from "./shell/line.ts";

/** The reports that a value holds, leaving out what only looks like one given the command that printed it. */
export function reportsIn(value: Json, evidence: Evidence): readonly ReportIdentity[] {
  const found = identifyReport(value, evidence);
  const hasTests = found.some(({ job, isReadable }) => job === "tests" && isReadable);
  return hasTests && isProgressOfOtherJob(value, evidence)
    ? found.filter(({ job }) => job !== "tests")
    : found;
}

/** Build tools print "✔ Docs updated (19.3ms)", just as `node --test` does for a test of a run that never ends. */
function isProgressOfOtherJob(value: Json, evidence: Evidence): boolean {
  const { command, exitCode, output = "" } = commandResult(value, evidence) ?? {};
  if (command === undefined || exitCode !== 0 || output.includes("✖")) return false;
  const steps = readLine(command, evidence);
  const mayRunTests = steps.some(
    (step) =>
      isUnknown(step) ||
      step.mayDoAnything ||
      step.mentions.some((job) => job === "tests" || job === "coverage"),
  );
  if (mayRunTests || !steps.some(isCheck)) return false;
  const { formats, counts, faults } = readTests(value, evidence);
  const isOnlyNodeTest = formats.size === 1 && formats.has(nodeTest.name);
  return isOnlyNodeTest && totalOf(counts) === 0 && faults.size === 1 && faults.has("unfinished");
}
