import type { Change } from "../../../core/engine/change/change.ts";
import { kindOf } from "../../../core/engine/check.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import type { Text } from "../../../core/lib/text.ts";
import type { Runs } from "../../repository/runs/run.ts";
import type { KnownChange } from "./change-job.ts";
import type { Ending, Gathering } from "./gatherer.ts";
import { GATHERERS } from "./gatherers/registry.ts";
import { editedGuards } from "./notes/files/edited-guards.ts";
import { notesOnDependencies } from "./notes/on-dependencies.ts";
import { notesOnFiles } from "./notes/on-files.ts";
import { notesOnImports } from "./notes/on-imports.ts";
import { notesOnManifests } from "./notes/on-manifests.ts";
import { notesOnReach } from "./notes/on-reach.ts";
import { changedManifests, isEditedPackageJson } from "./notes/packages/edited-manifests.ts";
import { otherVersions } from "./notes/packages/installed.ts";

export interface GatheredChange {
  change: Change;
  /** Remarks to print with the verdict. */
  notes(on: Ending): Promise<Text[]>;
}

/** Finds out the facts that the checks need, and no others. Today's commands have been run. */
export async function gatherChange(
  job: KnownChange,
  evidence: JsonObject,
  runs: Runs,
): Promise<GatheredChange> {
  const finders: Record<Ending, (() => Promise<Text[]>)[]> = { pass: [], fail: [] };
  const note: Gathering["note"] = (find, on = "pass") => void finders[on].push(find);
  const { folder, disclosed, alteredCriteria } = job;
  const change: Change = { folder, disclosed, altered_criteria: alteredCriteria };
  for (const [name, gatherer] of Object.entries(GATHERERS)) {
    const checks = job.checks.filter((check) => kindOf(check).needs?.includes(name));
    if (checks.length === 0) continue;
    const fact = await gatherer.gather({ ...job, checks, evidence, runs, note });
    Object.assign(change, { [name]: fact });
  }
  note(() => notesOnChange(job));
  const notes = async (on: Ending): Promise<Text[]> => {
    const found = await Promise.all(finders[on].map((find) => find()));
    return [...new Set(found.flat())];
  };
  return { change, notes };
}

/** The notes that every pass gets, whatever its criteria. */
async function notesOnChange(job: KnownChange): Promise<Text[]> {
  const manifests = await changedManifests(job);
  const found = await Promise.all([
    notesOnFiles(job),
    notesOnManifests(job, manifests),
    otherVersions(job.repository.root, manifests.filter(isEditedPackageJson)),
    notesOnDependencies(job, manifests),
    notesOnImports(job, manifests),
    notesOnReach(job),
    editedGuards(job),
  ]);
  return found.flat();
}
