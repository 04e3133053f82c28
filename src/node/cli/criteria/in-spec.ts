import { LIMITS } from "../../../core/engine/limits.ts";
import type { Json } from "../../../core/lib/json.ts";
import { cut } from "../../../core/lib/text.ts";
import type { BoundCriterion } from "../../specs/ties/at-base.ts";
import { displayPath } from "../../system/files.ts";
import type { SourcedCriterion } from "./written.ts";

const LONGEST_ID = 200;

export interface InSpec extends BoundCriterion {
  /**
   * What judges the item: its sentence (`itself`), what `nodcheck bind` wrote (`binding`), or its sentence
   * if the evidence for that is present and otherwise the tests that cite it (`evidence`).
   */
  by: "itself" | "binding" | "evidence";
}

/** In a list written for nodcheck, a line with no explicit id is judged as a sentence, never by tests that cite it. */
export function isPlainCheck({ spec, item }: Pick<InSpec, "spec" | "item">): boolean {
  return spec.isCheckList && /^\d+$/.test(item.id);
}

/** Whether the evidence for the item's own words is gathered. Under a binding to tests, it shows what they replace. */
export function mayHaveEvidence({ by, binding }: InSpec): boolean {
  return by === "evidence" || binding?.tests !== undefined;
}

/** The text by which a test's name cites a spec's item, such as "001-auth FR-001". */
function citationOf({ spec, item }: InSpec): string {
  return `${spec.name} ${item.id}`;
}

/** What the advice for an unproved criterion tells the agent to type. */
export function adviceFor(inSpec: InSpec): { bind: [file: string, id: string]; cite: string } {
  const { spec, item } = inSpec;
  return {
    bind: [[displayPath(spec.path), spec.section].filter(Boolean).join("#"), item.id],
    cite: citationOf(inSpec),
  };
}

/** The criterion that has the engine judge a spec's item by its tests. */
export function tiedCriterion(inSpec: InSpec, id = cut(citationOf(inSpec), LONGEST_ID)): Json {
  return { text: cut(inSpec.item.wording, LIMITS.criterionCharacters), check: { type: "tied_tests", id } };
}

/** The criteria in final form. Each that tests judge becomes a `tied_tests` check with a unique id. */
export function tiedCriteria(
  criteria: readonly SourcedCriterion[],
  isTied: (written: SourcedCriterion) => boolean,
): (SourcedCriterion & { tieId?: string })[] {
  const counts = new Map<string, number>();
  return criteria.map((written) => {
    const { inSpec, criterion } = written;
    if (!isTied(written) || !inSpec) {
      return inSpec?.by === "evidence" && typeof criterion !== "string"
        ? { ...written, criterion: inSpec.item.wording }
        : written;
    }
    const id = cut(citationOf(inSpec), LONGEST_ID);
    counts.set(id, (counts.get(id) ?? 0) + 1);
    const tieId = counts.get(id) === 1 ? id : `${id} (${counts.get(id)})`;
    return { ...written, criterion: tiedCriterion(inSpec, tieId), tieId };
  });
}

/** Whether the criterion may be judged by a binding or by tests, rather than by its own sentence. */
export function mayBeTied({ inSpec }: SourcedCriterion): boolean {
  return inSpec !== undefined && inSpec.by !== "itself";
}
