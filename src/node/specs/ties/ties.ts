import { isDeepStrictEqual } from "node:util";
import type { Tie, TiedTest } from "../../../core/engine/change/facts/ties.ts";
import type { Project } from "../../repository/replay/project.ts";
import type { TestResult } from "../../repository/runs/run.ts";
import { displayPath } from "../../system/files.ts";
import type { Spec } from "../spec.ts";
import { type BoundCriterion, SpecsAtBase } from "./at-base.ts";
import { citationsOf } from "./cited.ts";
import { Prover, toTiedTest } from "./prove.ts";
import { TiedInRun } from "./tied-in-run.ts";

/**
 * Finds each criterion's tests in the current run, and what they show. Without `project` there is no base.
 */
export class Ties {
  readonly #subjects: readonly BoundCriterion[];
  readonly #today: TiedInRun;
  readonly #atBase: SpecsAtBase | undefined;
  readonly #prover: Prover | undefined;
  #changed: Promise<Set<TestResult>> | undefined;

  constructor(
    specs: readonly Spec[],
    subjects: readonly BoundCriterion[],
    tests: readonly TestResult[],
    project?: Project,
  ) {
    const citations = citationsOf(specs);
    this.#subjects = subjects;
    this.#today = new TiedInRun(tests, subjects, citations);
    this.#atBase = project && new SpecsAtBase(project);
    this.#prover = project && this.#atBase && new Prover(project, this.#atBase, subjects, citations);
  }

  async of(subject: BoundCriterion): Promise<Pick<Tie, "tests" | "not_isolated">> {
    const tests = [...this.#today.testsOf(subject), ...(await this.#citingIdAlone(subject))];
    const place = subject.binding && { file: displayPath(subject.binding.path), line: subject.binding.line };
    const missing = this.#today
      .missingOf(subject)
      .map((name): TiedTest => ({ name, status: "absent", ...place }));
    const allPass = tests.length > 0 && tests.every(({ status }) => status === "passed");
    if (this.#prover && allPass) missing.push(...(await this.#prover.citingButNotRun(subject)));
    return this.#prover && allPass && missing.length === 0
      ? this.#prover.prove(subject, tests)
      : { tests: [...tests.map(toTiedTest), ...missing] };
  }

  async isNewlyBound(subject: BoundCriterion): Promise<boolean> {
    return subject.binding !== undefined && (await this.#atBase?.hadBinding(subject)) === false;
  }

  /** Whether the base bound the criterion to a check, or to a test, that no longer judges it. */
  async dropsBinding(subject: BoundCriterion): Promise<boolean> {
    const [before, now] = [await this.#atBase?.bindingOf(subject), subject.binding];
    if (!before || before.isStale) return false;
    const losesTest = before.tests?.some((name) => !now?.tests?.includes(name));
    return losesTest ?? (before.check !== undefined && !isDeepStrictEqual(before.check, now?.check));
  }

  async wasTied(subject: BoundCriterion): Promise<boolean> {
    return (await this.#prover?.wasTied(subject)) === true;
  }

  /** Tests that cite the id without the spec's name. They count only if the change added or edited them. */
  async #citingIdAlone(subject: BoundCriterion): Promise<TestResult[]> {
    const bareOf = ({ spec, item, binding }: BoundCriterion): TestResult[] =>
      binding ? [] : this.#today.cited.bare.get(spec, item.id);
    this.#changed ??= this.#prover?.changedAmong([...new Set(this.#subjects.flatMap(bareOf))]);
    const changed = await this.#changed;
    return bareOf(subject).filter((test) => changed?.has(test));
  }
}
