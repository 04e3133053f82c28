import type { Evidence } from "../../evidence/evidence.ts";
import { entriesOf } from "../../inventory/inventory.ts";
import type { Name } from "../syntax/names.ts";
import { allOf, type Meaning } from "./draft.ts";
import { checkOnKey, type Key } from "./keys.ts";
import { restOfJob } from "./runs.ts";

/** The least serious level of finding that each word rules out. */
const LEVELS: ReadonlyMap<string, string> = new Map([
  ["warning", "warning"],
  ["finding", "note"],
  ["issue", "note"],
  ["problem", "note"],
]);

/** "No warnings", "no lint findings". These need a lint report: a linter that warns still exits with 0. */
export function noFindings({ terms }: Name, key: Key | undefined, evidence: Evidence): Meaning {
  const [word = "", ...others] = terms.filter((term) => term !== "lint" && term !== "的");
  const isOfLint = terms.includes("lint") || word === "warning";
  const level = others.length === 0 && isOfLint ? LEVELS.get(word) : undefined;
  const entries = level ? entriesOf("lint", evidence) : [];
  const reports = entries.filter(({ reports }) => reports.includes("lint"));
  if (reports.length === 0) return undefined;
  // Each report file covers one lint run that printed no report. A key that lists the findings covers them
  // all.
  const files = reports.filter(({ result }) => !result).length;
  const unreported = key ? [] : entries.filter((entry) => !reports.includes(entry)).slice(files);
  const checks = [...reports, ...unreported].map((entry) =>
    checkOnKey(entry, { type: "findings_max", level }),
  );
  return allOf([...checks, ...restOfJob("lint", reports, evidence)]);
}
