import { dirname, join } from "node:path";
import { openRepository } from "../../repository/git/repository.ts";
import { citationsOf, citedBy } from "../../specs/ties/cited.ts";
import { editedAmong } from "../../specs/ties/edited.ts";
import { definesSteps, testsIn } from "../../specs/ties/project-tests.ts";
import { Suggestions } from "../../specs/ties/suggestions.ts";
import { TestNames } from "../../specs/ties/test-names.ts";
import { pathsFromTop } from "../change/paths.ts";
import type { Job } from "../check/job.ts";
import type { InSpec } from "../criteria/in-spec.ts";

/** Ties found by reading test files, with nothing run. Test names are in the form that a binding accepts. */
export interface StaticTies {
  citing(subject: InSpec): string[];
  /** Whether the criterion is a Gherkin scenario in a project that defines steps, and so is itself a test. */
  isOwnTest(subject: InSpec): boolean;
  suggestedFor(subject: InSpec): string[];
  declares(name: string): boolean;
}

/** The names that no test file declares, in the repository that holds `folder`, or else below that folder. */
export async function undeclaredAmong(names: readonly string[], folder: string): Promise<string[]> {
  const repository = await openRepository(folder);
  const declared = new TestNames(await testsIn("noBase" in repository ? folder : repository), names);
  return names.filter((name) => declared.find(name).length === 0);
}

export async function staticTies({ criteria, change }: Job): Promise<StaticTies> {
  const subjects = criteria.flatMap(({ inSpec }) => inSpec ?? []);
  const known = change && "base" in change ? change : undefined;
  const folder = dirname(`${subjects[0]?.bindingsPath}`);
  const repository = known?.repository ?? (await openRepository(folder));
  const project = "noBase" in repository ? folder : repository;
  const all = await testsIn(project, known && pathsFromTop(known));
  // A Gherkin scenario is declared like a test, but is one only where something implements its steps.
  const isScenario = ({ spec }: InSpec): boolean => spec.format?.namesTestsByTitle === true;
  const runsScenarios = subjects.some(isScenario) && (await definesSteps(project));
  const root = "noBase" in repository ? folder : repository.root;
  const specFiles = new Set(subjects.map(({ spec }) => spec.path));
  const others = all.filter(({ file }) => !specFiles.has(join(root, file)));
  const tests = others.filter(({ isSuite }) => !isSuite);
  const citations = citationsOf([...new Set(subjects.map(({ spec }) => spec))]);
  const cited = citedBy(citations, tests);
  const edited = known && (await editedAmong(tests, known.repository, known.files));
  const suggestions = new Suggestions(others, citations, cited);
  const names = new TestNames(
    all,
    subjects.flatMap(({ binding }) => binding?.tests ?? []),
  );
  return {
    citing: ({ spec, item: { id } }) =>
      [...cited.named.get(spec, id), ...cited.bare.get(spec, id).filter((test) => edited?.has(test))].map(
        ({ name }) => name,
      ),
    isOwnTest: (subject) => runsScenarios && isScenario(subject),
    suggestedFor: ({ spec, item }) => suggestions.for(spec, item).map(({ name }) => name),
    declares: (name) => names.find(name).length > 0,
  };
}
