import { isJsonObject, type Json } from "../../../../lib/json.ts";
import type { JsonFormat } from "../../format.ts";
import { firstEntryOf, listAt, objectAt, valueAt } from "../../json-fields.ts";
import { type Coverage, fromShare, sumShares } from "../coverage.ts";
import { FileLines } from "../file-lines.ts";

/** `.resultset.json`, which has a part for each suite, or the `coverage.json` of SimpleCov's JSON formatter. */
export const simplecov: JsonFormat<Coverage> = {
  name: "SimpleCov JSON",
  syntax: "json",
  sign: /"simplecov_version"|"coverage"\s*:\s*\{\s*"[^"]{1,500}"\s*:\s*(?:\[|\{\s*"(?:lines|branches)"\s*:\s*[[{])/,
  read(object, budget): Coverage | undefined {
    const suites = isSuite(object)
      ? [object]
      : isSuite(firstEntryOf(object)?.[1])
        ? Object.values(object)
        : undefined;
    if (!suites) return undefined;
    const files = new Map<string, FileLines>();
    const branches = new Map<string, boolean>();
    for (const [path, measured] of suites.flatMap((suite) =>
      Object.entries(objectAt(suite, "coverage") ?? {}),
    )) {
      const file = files.get(path) ?? new FileLines(path, budget);
      files.set(path, file);
      // A line that cannot run is null, and one that is excluded is "ignored".
      for (const [index, hits] of linesIn(measured).entries())
        if (typeof hits === "number") file.add(index + 1, hits);
      for (const [id, hits] of branchesIn(measured))
        if (typeof hits === "number") branches.set(path + id, hits > 0 || branches.get(path + id) === true);
    }
    return {
      line: fromShare(sumShares(files.values())),
      branch: fromShare({ covered: [...branches.values()].filter(Boolean).length, total: branches.size }),
      files: [...files.values()],
    };
  },
};

/** Whether the value has a `coverage` object that maps file paths to line hits. */
function isSuite(value: Json | undefined): boolean {
  const [path, measured] = firstEntryOf(objectAt(value, "coverage")) ?? [];
  if (path === undefined) return valueAt(value, "meta", "simplecov_version") !== undefined;
  return /[./]/.test(path) && Array.isArray(valueAt(measured, "lines") ?? measured);
}

/** Before SimpleCov 0.18, a file's entry was the bare array of line hits. */
function linesIn(measured: Json | undefined): Json[] {
  return Array.isArray(measured) ? measured : listAt(measured, "lines");
}

function branchesIn(measured: Json): [id: string, hits: Json | undefined][] {
  const branches = valueAt(measured, "branches");
  if (isJsonObject(branches)) return Object.values(branches).filter(isJsonObject).flatMap(Object.entries);
  return listAt(measured, "branches").map((branch, index) => [`:${index}`, valueAt(branch, "coverage")]);
}
