import type { Tie, TiedTest } from "../../../core/engine/change/facts/ties.ts";
import { isProof, proofStrengthOf } from "../../../core/engine/change/proof.ts";
import { baseRun, type Project } from "../../repository/replay/project.ts";
import { resultsWithoutChange } from "../../repository/replay/without-change.ts";
import { type TestResult, testKey } from "../../repository/runs/run.ts";
import { runsAddedLine } from "./added-lines.ts";
import type { BoundCriterion, SpecsAtBase } from "./at-base.ts";
import type { Citations } from "./citations.ts";
import { type Cited, citedBy } from "./cited.ts";
import { editedAmong } from "./edited.ts";
import type { ProjectTest } from "./project-tests.ts";
import { TiedInRun } from "./tied-in-run.ts";
import { declaredButNotRun } from "./unrun.ts";

/** The most tests of one criterion to trace for coverage of new code. Each trace costs a test run. */
const MOST_TRACED = 3;

/** Finds out what tied tests show about a change. It makes a run only when some criterion needs it. */
export class Prover {
  readonly #project: Project;
  readonly #atBase: SpecsAtBase;
  readonly #citations: Citations;
  readonly #tie: (tests: readonly TestResult[]) => TiedInRun;
  #base: Promise<{ tied: TiedInRun; keys: Set<string> }> | undefined;
  #notRun: Promise<Cited<ProjectTest>> | undefined;
  #withoutChange:
    | Promise<{ results: Map<string, TiedTest["without_change"]>; notIsolated?: string }>
    | undefined;

  constructor(
    project: Project,
    atBase: SpecsAtBase,
    subjects: readonly BoundCriterion[],
    citations: Citations,
  ) {
    this.#project = project;
    this.#atBase = atBase;
    this.#citations = citations;
    this.#tie = (tests) => new TiedInRun(tests, subjects, citations);
  }

  /**
   * The tests that the change added or edited. Source parsing can miss a test, so one in a changed file also
   * counts if the base's run didn't have it.
   */
  async changedAmong(tests: readonly TestResult[]): Promise<Set<TestResult>> {
    const { repository, files } = this.#project;
    const changed = await editedAmong(tests, repository, files);
    const written = new Set(files.flatMap(({ path, status }) => (status === "renamed" ? [] : path)));
    for (const test of tests) {
      const mayBeNew =
        !changed.has(test) && (test.file === undefined ? written.size > 0 : written.has(test.file));
      if (mayBeNew && !(await this.#baseTests()).keys.has(testKey(test))) changed.add(test);
    }
    return changed;
  }

  /**
   * Whether the criterion had a binding or a passing test at the base, so that having none is a regression.
   */
  async wasTied(subject: BoundCriterion): Promise<boolean> {
    if (await this.#atBase.bindingOf(subject)) return true;
    if (!(await this.#atBase.hadWords(subject))) return false;
    return (await this.#baseTests()).tied.testsOf(subject).some(({ status }) => status === "passed");
  }

  /** The change's new tests that cite the criterion, and that no command ran. A binding names its own tests. */
  async citingButNotRun({ spec, item, binding }: BoundCriterion): Promise<TiedTest[]> {
    if (binding) return [];
    this.#notRun ??= declaredButNotRun(this.#project).then((tests) => citedBy(this.#citations, tests));
    const { named, bare } = await this.#notRun;
    return [named, bare]
      .flatMap((cited) => cited.get(spec, item.id))
      .map(({ name, file, line }) => ({ name, file, line, status: "absent" }));
  }

  /** Gathers what each test shows about the change. All of `tests` must pass on the current code. */
  async prove(
    subject: BoundCriterion,
    tests: readonly TestResult[],
  ): Promise<Pick<Tie, "tests" | "not_isolated">> {
    const stood = await this.#namesPassingAtBase(subject);
    const facts = tests.map(
      (test): TiedTest => ({ ...toTiedTest(test), ...(stood.has(test.name) && { stood: true }) }),
    );
    if (facts.some((test) => test.stood)) return { tests: facts };
    const { results, notIsolated } = await this.#resultsWithoutChange();
    const pairs = tests.map((test, at) => ({ test, fact: facts[at] as TiedTest }));
    for (const { test, fact } of pairs) fact.without_change = results.get(testKey(test)) ?? "absent";
    const unloaded = notIsolated ? [] : pairs.filter(({ fact }) => fact.without_change === "not_loaded");
    for (const { test, fact } of unloaded.slice(0, MOST_TRACED)) {
      if (facts.some((known) => isProof(proofStrengthOf(known, true)))) break;
      fact.runs_added_line = await runsAddedLine(this.#project, test);
    }
    return { tests: facts, not_isolated: notIsolated };
  }

  /**
   * The tests that were already tied to this criterion at the base, provided that all of them passed there.
   * Otherwise, emptying a test that failed or was skipped at the base would count as proof.
   */
  async #namesPassingAtBase(subject: BoundCriterion): Promise<Set<string>> {
    const isSame = await (subject.binding
      ? this.#atBase.hadBinding(subject)
      : this.#atBase.hadWords(subject));
    const tests = isSame ? (await this.#baseTests()).tied.testsOf(subject) : [];
    return new Set(tests.every(({ status }) => status === "passed") ? tests.map(({ name }) => name) : []);
  }

  #baseTests(): Promise<{ tied: TiedInRun; keys: Set<string> }> {
    this.#base ??= baseRun(this.#project).then(({ commands, notIsolated }) => {
      const tests = notIsolated ? [] : commands.flatMap((command) => command.tests);
      return { tied: this.#tie(tests), keys: new Set(tests.map(testKey)) };
    });
    return this.#base;
  }

  #resultsWithoutChange(): Promise<{
    results: Map<string, TiedTest["without_change"]>;
    notIsolated?: string;
  }> {
    this.#withoutChange ??= resultsWithoutChange(this.#project).then(({ tests, run }) => ({
      results: new Map(tests.map((test) => [testKey(test), test.onBase])),
      notIsolated: run.notIsolated,
    }));
    return this.#withoutChange;
  }
}

export function toTiedTest({ name, file, line, status, message }: TestResult): TiedTest {
  return { name, file, line, status, message: message?.split("\n", 1)[0] };
}
