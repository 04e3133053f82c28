// The base lacks the agent's own new tests, so no replay guards them. The hook watches the ones it has seen fail.
import { changedFiles } from "../../repository/git/diff.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { hasTree } from "../../repository/git/work-tree.ts";
import { roleOf } from "../../repository/replay/roles.ts";
import { type TestResult, testKey } from "../../repository/runs/run.ts";
import { nameOf } from "../change/notes/listing.ts";

const MOST_WATCHED = 50;
const MOST_NAMED = 5;

export interface FailingTest extends Pick<TestResult, "package" | "file" | "name"> {
  /** The work tree in which it was first seen to fail. */
  tree: string;
}

/** Adds the tests that fail in `tree` to those that failed before. */
export function withFailures(
  known: readonly FailingTest[],
  ran: readonly TestResult[],
  tree: string,
): FailingTest[] {
  const keys = new Set(known.map(testKey));
  const fresh = ran
    .filter((test) => test.status === "failed" && !keys.has(testKey(test)))
    .map(({ package: folder, file, name }) => ({ package: folder, file, name, tree }));
  return [...known, ...fresh].slice(0, MOST_WATCHED);
}

/** A note on the tests that may have stopped failing without the code being mended. */
export async function noteOnFailing(
  repository: Repository,
  failing: readonly FailingTest[],
  ran: readonly TestResult[],
  tree: string,
): Promise<string | undefined> {
  const running = new Set(ran.filter(({ status }) => status !== "skipped").map(testKey));
  const testFiles = new Set(ran.map(({ file }) => file));
  const doubtful: string[] = [];
  for (const earlier of new Set(failing.map((test) => test.tree))) {
    // Snapshots expire before sessions do.
    if (!(await hasTree(repository, earlier))) continue;
    const edited = new Set((await changedFiles(repository, earlier, tree)).map(({ path }) => path));
    // A test's cases may be in a fixture, and its assertions in a helper.
    const support = [...edited].find((path) => roleOf(path) === "test" && !testFiles.has(path));
    for (const test of failing.filter((test) => test.tree === earlier)) {
      const edit = edited.has(test.file ?? "")
        ? "is in a file that was edited"
        : support && `may use ${support}, which was edited`;
      const fate = running.has(testKey(test)) ? edit : "no longer runs";
      if (fate) doubtful.push(`${nameOf(test)} ${fate}`);
    }
  }
  if (doubtful.length === 0) return undefined;
  const more = doubtful.length > MOST_NAMED ? ", …" : "";
  return `Of the tests that failed at an earlier stop, ${doubtful.slice(0, MOST_NAMED).join(", ")}${more}`;
}
