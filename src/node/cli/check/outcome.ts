import type { Declarations } from "../../../core/engine/inventory/roles.ts";
import type { Item, Report } from "../../../core/engine/report.ts";
import type { Json, JsonObject } from "../../../core/lib/json.ts";
import type { SignedRecord } from "../../../core/signing/payload.ts";
import type { Base } from "../../repository/git/base.ts";
import { manualWords, type SourceLine, toSend } from "../criteria/written.ts";
import type { Job } from "./job.ts";
import { type Progress, progressOf, type SpecFields, specFieldsOf } from "./proofs.ts";

/** What the engine or a server is given. */
export interface ToJudge extends Declarations {
  criteria: Json[];
  evidence: JsonObject;
  change?: JsonObject;
}

/** A verdict from the engine or, with a record and its charge, from a server. */
export interface Verdict extends Report {
  record?: SignedRecord & { url: string };
  billing?: { balance: number; charged: number };
}

export interface ManualItem extends SourceLine, SpecFields {
  criterion: string;
}

/** What `--json` prints: the answer, and what only the command line knows. */
export interface CheckOutcome extends Verdict {
  /** With `setup_fault` if it is unmet only because a command could not start. */
  items: (Item & SourceLine & SpecFields & { setup_fault?: true })[];
  /** The commands that could not start: a problem with the environment, not with the work being checked. */
  setup_faults?: { key: string; command: string; message: string }[];
  /** The files whose content went to a server. */
  files_sent?: string[];
  progress?: Progress;
  comparison?: { base: Base; tree: string; files_changed: number };
  manual?: ManualItem[];
  notes?: string[];
}

export function outcomeOf(answer: Verdict, { criteria, change }: Job, notes: string[]): CheckOutcome {
  const sent = criteria.length > 0 ? toSend(criteria) : [];
  const hasBase = change !== undefined && "base" in change;
  const manual = criteria.flatMap((written) => {
    const [criterion, { file, line }] = [manualWords(written), written];
    return criterion === undefined ? [] : { criterion, file, line, ...specFieldsOf(written, hasBase) };
  });
  const items = answer.items.map((item, index) => {
    const written = sent[index];
    const place = !item.met && { file: written?.file, line: written?.line };
    return { ...item, ...place, ...(written && specFieldsOf(written, hasBase)) };
  });
  const progress = progressOf(items, criteria);
  return {
    ...answer,
    items,
    ...(progress && { progress }),
    ...(change &&
      "base" in change && {
        comparison: { base: change.base, tree: change.tree, files_changed: change.files.length },
      }),
    ...(manual.length > 0 && { manual }),
    ...(notes.length > 0 && { notes }),
  };
}

export function exitStatusOf({ ok, needs_person }: Report): 0 | 1 | 3 {
  if (ok) return 0;
  return needs_person ? 3 : 1;
}
