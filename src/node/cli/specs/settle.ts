import type { Tie } from "../../../core/engine/change/facts/ties.ts";
import type { Project } from "../../repository/replay/project.ts";
import type { TestResult } from "../../repository/runs/run.ts";
import { hasArrow } from "../../specs/sentences.ts";
import { Ties } from "../../specs/ties/ties.ts";
import { displayPath } from "../../system/files.ts";
import type { ToJudge } from "../check/outcome.ts";
import { adviceFor, type InSpec, isPlainCheck, mayBeTied, tiedCriteria } from "../criteria/in-spec.ts";
import { manualWords, type SourcedCriterion } from "../criteria/written.ts";
import { keysLacking } from "./sentences-with-evidence.ts";

export interface TieInputs {
  criteria: readonly SourcedCriterion[];
  known: Omit<ToJudge, "criteria">;
  /** The results of the current test run. */
  tests: readonly TestResult[];
  /** The change since the branch's base. Absent where there is no base. */
  project?: Project;
  isPending: boolean;
}

export interface Settled {
  /** The criteria in the form that the engine gets, each with its tied tests. */
  criteria: SourcedCriterion[];
  /** Merged into the request's `change`, from which the engine judges the tied criteria. */
  facts: { ties: Record<string, Tie>; new_bindings: number[] };
}

/**
 * Decides whether tests, a binding or its own wording judges each criterion, and finds what its tests show.
 */
export async function resolveTies({
  criteria,
  known,
  tests,
  project,
  isPending,
}: TieInputs): Promise<Settled> {
  const subjects = criteria.filter(mayBeTied).map(({ inSpec }) => inSpec as InSpec);
  const specs = new Set(criteria.flatMap(({ inSpec }) => inSpec?.spec ?? []));
  const ties = new Ties([...specs], subjects, tests, project);
  const lacking = keysLacking(criteria, known);
  const found = new Map<InSpec | undefined, Tie | undefined>();
  for (const subject of subjects) {
    const tie = await (subject.binding
      ? byBinding(subject, ties)
      : byId(subject, ties, lacking.get(subject), isPending));
    found.set(subject, tie && { ...adviceFor(subject), ...tie });
  }
  const settled = tiedCriteria(criteria, ({ inSpec }) => found.get(inSpec) !== undefined);
  const sent = settled.filter((written) => manualWords(written) === undefined);
  const facts: Settled["facts"] = { ties: {}, new_bindings: [] };
  for (const [index, { inSpec, tieId }] of sent.entries()) {
    if (tieId !== undefined) facts.ties[tieId] = found.get(inSpec) as Tie;
    if (inSpec && (await choseItsCheck(inSpec, ties, lacking.get(inSpec))))
      facts.new_bindings.push(index + 1);
  }
  return {
    criteria: settled.map((written) => ({ ...written, tests: found.get(written.inSpec)?.tests })),
    facts,
  };
}

/** A change may tie its own tests to a criterion that nothing judged, but not put them in the place of a check. */
async function choseItsCheck(subject: InSpec, ties: Ties, lacking: string[] | undefined): Promise<boolean> {
  if (await ties.dropsBinding(subject)) return true;
  const isOpenToTests = subject.binding?.tests && !isPlainCheck(subject) && lacking?.length !== 0;
  return !isOpenToTests && ties.isNewlyBound(subject);
}

/** Undefined if no tie is needed: the binding is a check, or a `manual` that is not new since the base. */
async function byBinding(subject: InSpec, ties: Ties): Promise<Tie | undefined> {
  const { binding } = subject;
  if (binding?.isStale) return { tests: [], stale: { file: displayPath(binding.path), line: binding.line } };
  if (binding?.tests) return ties.of(subject);
  const manual = binding?.manual;
  return manual !== undefined && (await ties.isNewlyBound(subject)) ? { tests: [], manual } : undefined;
}

/**
 * Undefined if the criterion is judged as a sentence. `lacking` is undefined if that sentence doesn't parse.
 */
async function byId(
  subject: InSpec,
  ties: Ties,
  lacking: string[] | undefined,
  isPending: boolean,
): Promise<Tie | undefined> {
  if (lacking?.length === 0) return undefined;
  const tie = await ties.of(subject);
  if (tie.tests.length > 0) return tie;
  // For a line that was meant as a check, the parser's error helps more than advice to write a test.
  if (subject.spec.isCheckList || (!lacking && hasArrow(subject.item.wording))) return undefined;
  const mayWait = isPending && !(await ties.wasTied(subject));
  return { ...tie, lacks: lacking?.[0], ...(mayWait && { pending: true }) };
}
