import { TooCostly } from "../../../core/engine/budget.ts";
import { listTests } from "../../../core/engine/reports/tests/list.ts";
import { fullName } from "../../../core/engine/reports/tests/tally.ts";
import type { Json } from "../../../core/lib/json.ts";
import { cut, type Text, text } from "../../../core/lib/text.ts";
import { baseAt, findBase, isAncestor } from "../../repository/git/base.ts";
import { changedFiles } from "../../repository/git/diff.ts";
import { type Project, todayRun } from "../../repository/replay/project.ts";
import type { CommandRun, Runs, TestResult } from "../../repository/runs/run.ts";
import type { KnownChange } from "../change/change-job.ts";
import { pathsFromTop } from "../change/paths.ts";
import type { Job } from "../check/job.ts";
import type { ToJudge } from "../check/outcome.ts";
import type { Tools } from "../check/with-commands.ts";
import { notesOnProofs } from "./notes.ts";
import { resolveTies } from "./settle.ts";

const NO_BASE = text(
  "There is no base to compare with, so a tied test needs only to pass.",
  "没有可比较的基线，因此关联的测试只需通过即可。",
);
const NO_NAMES = text(
  'No command named any test. If there are tests, have nodcheck.json "run" them, with a JUnit report in "outputs" for a runner that nodcheck does not know.',
  '没有任何命令给出测试名称。如果已有测试，请在 nodcheck.json 的 "run" 中运行它们；对 nodcheck 不认识的测试工具，请在 "outputs" 中给出 JUnit 报告。',
);

/**
 * Once the commands have run, ties the job's criteria to tests. Returns the updated job and facts to judge.
 */
export async function settleJob(
  job: Job,
  known: Omit<ToJudge, "criteria">,
  { runs, ran = [] }: Tools,
): Promise<[Job, Omit<ToJudge, "criteria">]> {
  const { change } = job;
  const compared =
    change && "base" in change && runs ? { ...change, paths: pathsFromTop(change), runs } : undefined;
  const commands = compared ? (await todayRun(compared)).commands : ran;
  const named = commands.flatMap((command) => command.tests);
  const tests = named.length > 0 ? named : Object.values(known.evidence).flatMap(testsReportedIn);
  const project = compared && (job.hasOwnBase ? await sinceBranchBase(compared) : compared);
  const isPending = job.config.unproved === "pending";
  const { criteria, facts } = await resolveTies({ criteria: job.criteria, known, tests, project, isPending });
  const ties = Object.values(facts.ties);
  const notes = [
    ...(job.notes ?? []),
    ...(!project && ties.some((tie) => tie.tests.length > 0) ? [NO_BASE] : []),
    ...(ties.length > 0 ? faultsIn(commands, tests) : []),
    ...(project ? notesOnProofs(facts.ties, project) : []),
  ];
  return [
    { ...job, criteria, notes },
    { ...known, change: { ...known.change, ...(facts as object) } },
  ];
}

/**
 * Compares with the branch's base, not the hook's, which moves at each prompt. Otherwise a test that needed
 * review in one turn would be trusted as pre-existing in the next.
 */
async function sinceBranchBase(project: Project & KnownChange): Promise<Project> {
  const { repository, config, tree, runs } = project;
  const branch = await findBase(repository, config.base);
  const { commit } = project.base;
  // Committing on the default branch moves that branch's base forward, so use whichever base is older.
  const isOlder = async (other?: string): Promise<boolean> =>
    !other || isAncestor(repository, `${commit}`, other);
  const found = "noBase" in branch ? undefined : branch;
  const base =
    commit && (await isOlder(found?.commit)) ? await baseAt(repository, project.base.name, commit) : found;
  if (!base || base.tree === project.base.tree) return project;
  return {
    ...project,
    base,
    files: await changedFiles(repository, base.tree, tree),
    runs: withNewIdentity(runs),
  };
}

/** Results for a project are cached by the identity of its `runs`, so another base needs a new object. */
function withNewIdentity(runs: Runs): Runs {
  return {
    inWorkTree: runs.inWorkTree.bind(runs),
    inCopy: runs.inCopy.bind(runs),
    keepWorkTreeRuns: runs.keepWorkTreeRuns.bind(runs),
    withCopy: runs.withCopy.bind(runs),
  };
}

function testsReportedIn(value: Json): TestResult[] {
  try {
    return listTests(value).tests.map((test) => ({ ...test, package: "", name: fullName(test) }));
  } catch (error) {
    if (error instanceof TooCostly) return [];
    throw error;
  }
}

/** Tests that didn't load have no names, so their criteria look unproved. */
function faultsIn(commands: readonly CommandRun[], tests: readonly TestResult[]): Text[] {
  const [error] = commands.flatMap(({ errors }) => errors).filter(({ kind }) => kind !== "other");
  if (!error)
    return tests.length === 0 && !commands.some(({ runners }) => runners.length > 0) ? [NO_NAMES] : [];
  const [place, cause] = [error.file ?? (error.package || "."), cut(error.message, 200)];
  return [
    text(
      `The tests in ${place} didn't load, so they prove nothing: ${cause}`,
      `${place} 中的测试无法加载，因此不能作为证明：${cause}`,
    ),
  ];
}
