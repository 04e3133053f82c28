// Finds which evidence a criterion needs before anything runs, by parsing it against placeholder values.
import { statSync } from "node:fs";
import { Refusal } from "../../../core/codes/refusal.ts";
import { type Check, KINDS, singleChecks } from "../../../core/engine/check.ts";
import { pathsIn } from "../../../core/engine/criteria/read-check.ts";
import { plan } from "../../../core/engine/run.ts";
import { isJsonObject, type Json, type JsonObject } from "../../../core/lib/json.ts";
import type { ToJudge } from "../check/outcome.ts";
import type { Origin, Wanted } from "./gather.ts";
import { fileValue } from "./values.ts";

/** The kinds that judge what a run produced, for which no file of the repository will do. */
export const RUN_KINDS: readonly string[] = ["tests_pass", "coverage_min", "findings_max", "exit_code"];

/** A word with a dot, a slash or a star inside it. */
const PATH_WORD = /[\w*@.{},/-]*[./*][\w*@.{},/-]*[\w*}/]|[\w@.-]+\//g;

/** One path of one check. */
export interface Use {
  type: string;
  path: string;
}

export interface WantedKey extends Use {
  isFound: boolean;
}

export type TrialEvidence = Omit<ToJudge, "criteria">;

/** Undefined for a sentence that can't be read on this evidence. */
export function wantsOf(criterion: Json, trial: TrialEvidence): WantedKey[] | undefined {
  try {
    const { criteria, evidence } = plan({ ...trial, criteria: [criterion] });
    const [read] = criteria;
    if (!read || "unreadable" in read) return undefined;
    return usesOf(read.check).map((use) => ({ ...use, isFound: evidence.select(use.path).found }));
  } catch (error) {
    // The check itself reports an invalid criterion later, with its file and line.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** The paths that a criterion doesn't find and, in a sentence, the words that look like paths. */
export function namesLacked(criterion: Json, trial: TrialEvidence): string[] {
  const wants = wantsOf(criterion, trial);
  const isLacked = ({ isFound, type }: WantedKey): boolean => !isFound && !RUN_KINDS.includes(type);
  const paths = (wants ?? []).filter(isLacked).map(({ path }) => path);
  if (wants && paths.length === 0) return [];
  const sentence = isJsonObject(criterion) && !criterion.check ? criterion.text : criterion;
  return [...new Set([...paths, ...(typeof sentence === "string" ? (sentence.match(PATH_WORD) ?? []) : [])])];
}

/** The paths into the evidence that a check follows. */
export function usesOf(check: Check): Use[] {
  return singleChecks(check)
    .filter(({ type }) => KINDS.has(type) && !KINDS.get(type)?.request && !KINDS.get(type)?.needs)
    .flatMap((single) => pathsIn(single).map(({ path }) => ({ type: single.type, path })));
}

/** Whether a path is a key, or leads into its value. */
export function leadsInto(path: string, key: string): boolean {
  const [, quoted = "", rest = path] = /^\$(?:\[["'](.*?)["']\]|\.)(.*)/s.exec(path) ?? [];
  return quoted ? quoted === key : rest === key || rest.startsWith(`${key}.`) || rest.startsWith(`${key}[`);
}

/** Placeholder evidence, with the keys that the real evidence will have. */
export function standIns({ given, origins }: Wanted, exitCode = 0): JsonObject {
  const values = [...origins].map(([key, origin]) => [key, standIn(origin, exitCode)]);
  return { ...given, ...Object.fromEntries(values) };
}

export function standIn(origin: Origin, exitCode: number): Json {
  if (origin.kind === "run") return { command: origin.line, exit_code: exitCode, output: "" };
  const isThere = origin.kind === "file" && statSync(origin.path, { throwIfNoEntry: false })?.isFile();
  return isThere ? fileValue(origin.path) : "";
}
