import { posix } from "node:path";
import type { Unmeasured } from "../../../../core/engine/change/facts/coverage.ts";
import { Evidence } from "../../../../core/engine/evidence/evidence.ts";
import {
  type CoveredCount,
  type CoveredFile,
  sumShares,
} from "../../../../core/engine/reports/coverage/coverage.ts";
import { readCoverage } from "../../../../core/engine/reports/coverage/read.ts";
import type { JsonObject } from "../../../../core/lib/json.ts";
import { listFiles } from "../../../repository/git/trees.ts";
import { changedRoles } from "../changed-roles.ts";
import type { Gathering } from "../gatherer.ts";
import { locatorFor } from "./locate.ts";

/** What the coverage reports among some evidence say of one tree. */
export interface TreeCoverage {
  /** The evidence keys of the reports. */
  keys: string[];
  share: CoveredCount;
  /** Whether the reports name files at all, and whether one lists their lines. */
  namesFiles: boolean;
  listsLines: boolean;
  /** By the file's path in the tree. A file that several reports measure has an entry from each. */
  files: Map<string, CoveredFile[]>;
}

export async function coverageIn(
  values: JsonObject,
  tree: string,
  gathering: Gathering,
): Promise<TreeCoverage | Unmeasured> {
  const reports = Object.entries(values).flatMap(([key, value]) => {
    const report = readCoverage(value, new Evidence(value));
    return report ? { key, ...report } : [];
  });
  // lcov writes an empty file where every source file is exempt.
  const empty =
    reports.length === 0 ? gathering.evidenceFiles.find(({ key }) => values[key] === "") : undefined;
  const broken = empty ?? reports.find(({ line }) => "fault" in line);
  if (broken) return { unmeasured: "malformed", detail: `"${broken.key}"` };
  if (reports.length === 0) return { unmeasured: "no_report" };
  const shares = reports.flatMap(({ line }) => ("share" in line && line.share) || []);
  if (shares.length < reports.length) return { unmeasured: "totals_only" };

  const paths = new Set((await listFiles(gathering.repository, tree)).map(({ path }) => path));
  const files = new Map<string, CoveredFile[]>();
  const roleOf = await changedRoles(gathering);
  for (const { key, files: measured, roots = [] } of reports) {
    const locate = locatorFor(gathering.repository.root, paths, [...roots, ...foldersNear(key, gathering)]);
    for (const file of measured) {
      const path = locate(file.path);
      // Some tools measure test files too. Subtract them, or longer tests would offset uncovered code.
      if (path && roleOf(path) === "test") shares.push({ covered: -file.covered, total: -file.total });
      else if (path) files.set(path, [...(files.get(path) ?? []), file]);
    }
  }
  const { covered, total } = sumShares(shares);
  return {
    keys: reports.map(({ key }) => key),
    share: { covered: Math.max(0, covered), total: Math.max(0, total) },
    namesFiles: reports.some((report) => report.files.length > 0),
    listsLines: reports.some((report) => report.files.some((file) => file.isCovered)),
    files,
  };
}

/**
 * Where a report's paths may start: the folders above its file, innermost first, then the commands' folders.
 */
function foldersNear(key: string, { evidenceFiles, commands, folder }: Gathering): string[] {
  const file = evidenceFiles.find((one) => one.key === key)?.path ?? "";
  const parts = posix.dirname(file).split("/");
  const holding = parts
    .map((_, index) => parts.slice(0, parts.length - index).join("/"))
    .filter((one) => one !== ".");
  return [...holding, ...commands.map((command) => command.folder), folder, ""];
}
