import type { Fact } from "../../../../core/engine/change/change.ts";
import type { Unmeasured } from "../../../../core/engine/change/facts/coverage.ts";
import type { JsonObject } from "../../../../core/lib/json.ts";
import { BASE_RUN } from "../../../repository/replay/project.ts";
import { coverageIn, type TreeCoverage } from "../coverage/reports.ts";
import { changedSources, codeLines } from "../coverage/sources.ts";
import { staleReport } from "../coverage/stale.ts";
import type { Gatherer, Gathering } from "../gatherer.ts";

export const coverageTotals: Gatherer<"coverage_totals"> = {
  usesRuns: true,
  async gather(gathering): Promise<Fact<"coverage_totals">> {
    const now = await coverageIn(gathering.evidence, gathering.tree, gathering);
    if ("unmeasured" in now) return now;
    const sources = await changedSources(gathering, now.files);
    const base = staleReport(now, sources, gathering) ?? (await coverageAtBase(now, gathering));
    if ("unmeasured" in base) return base;

    const totals = { base: { ...base.share }, now: { ...now.share }, left_out: [] as string[] };
    if (!now.namesFiles) return totals;
    // Leaving a file out of the report must not raise the figure.
    const dropped = droppedFiles(base, now, gathering);
    for (const [path, lines] of dropped) {
      totals.now.total += lines;
      totals.left_out.push(path);
    }
    for (const { path, added, removed } of sources) {
      const growth = codeLines(added).length - codeLines(removed).length;
      if (now.files.has(path) || growth <= 0) continue;
      totals.now.total += growth;
      if (!dropped.has(path)) totals.left_out.push(path);
    }
    return totals;
  },
};

/** Runs today's commands on the base's code, so that both sides are measured in the same way. */
async function coverageAtBase(now: TreeCoverage, gathering: Gathering): Promise<TreeCoverage | Unmeasured> {
  const { runs, base, tree, commands, evidenceFiles } = gathering;
  if (base.tree === tree) return now;
  const run = await runs.inCopy(base.tree, commands, BASE_RUN);
  const values: JsonObject = {};
  for (const key of now.keys) {
    const ran = run.commands[commands.findIndex((command) => command.key === key)];
    const report = ran?.output ?? run.outputs[evidenceFiles.find((file) => file.key === key)?.path ?? ""];
    if (report === undefined) return { unmeasured: "no_base_report", detail: `"${key}"` };
    values[key] = report;
  }
  // Tests that did not load or build there cover nothing, and any figure would beat that.
  const [error] = run.commands.flatMap(({ errors }) => errors);
  if (error) return { unmeasured: "no_base_report", detail: error.message };
  if (run.notIsolated) return { unmeasured: "not_isolated", detail: run.notIsolated };
  const coverage = await coverageIn(values, base.tree, gathering);
  return "unmeasured" in coverage || coverage.keys.length < now.keys.length
    ? { unmeasured: "no_base_report" }
    : coverage;
}

/** The files that were measured at the base and are still here, but no longer measured, with their lines. */
function droppedFiles(base: TreeCoverage, now: TreeCoverage, { files }: Gathering): Map<string, number> {
  const pathsNow = new Map(files.map(({ before, after }) => [before?.path, after?.path]));
  return new Map(
    [...base.files].flatMap(([path, measured]) => {
      const pathNow = pathsNow.has(path) ? pathsNow.get(path) : path;
      const lines = measured.reduce((sum, { total }) => sum + total, 0);
      return pathNow && lines > 0 && !now.files.has(pathNow) ? [[pathNow, lines] as const] : [];
    }),
  );
}
