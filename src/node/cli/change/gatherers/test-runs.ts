import type { Fact } from "../../../../core/engine/change/change.ts";
import { cleanCopyFacts } from "../../../repository/replay/clean-copy.ts";
import { failureFacts } from "../../../repository/replay/failures.ts";
import { keepForNextBase } from "../../../repository/replay/next-base.ts";
import { replayFacts } from "../../../repository/replay/original-checks.ts";
import type { Project } from "../../../repository/replay/project.ts";
import { countFacts } from "../../../repository/replay/test-counts.ts";
import { withoutChangeFacts } from "../../../repository/replay/without-change.ts";
import type { Gatherer, Gathering } from "../gatherer.ts";
import { notesOnFail } from "../notes/on-fail.ts";
import { notesOnFailures, notesOnReplay, unloadedNotes } from "../notes/on-runs.ts";
import { notesOnTests } from "../notes/on-tests.ts";
import { pathsFromTop } from "../paths.ts";

export const replay: Gatherer<"replay"> = {
  usesRuns: true,
  async gather(gathering): Promise<Fact<"replay">> {
    const facts = await replayFacts(projectOf(gathering));
    if (gathering.isNextBase) await keepForNextBase(projectOf(gathering), facts);
    gathering.note(() => notesOnTests(projectOf(gathering)));
    gathering.note(() => unloadedNotes(projectOf(gathering)));
    gathering.note(() => notesOnReplay(projectOf(gathering), facts));
    gathering.note(() => notesOnFail(projectOf(gathering), facts), "fail");
    return facts;
  },
};

export const testCounts: Gatherer<"test_counts"> = {
  usesRuns: true,
  gather(gathering): Promise<Fact<"test_counts">> {
    gathering.note(() => notesOnTests(projectOf(gathering)));
    return countFacts(projectOf(gathering));
  },
};

export const withoutChange: Gatherer<"without_change"> = {
  usesRuns: true,
  gather(gathering): Promise<Fact<"without_change">> {
    const names = gathering.checks.flatMap((check) => ("name" in check && check.name ? check.name : []));
    return withoutChangeFacts(projectOf(gathering), names);
  },
};

export const cleanCopy: Gatherer<"clean_copy"> = {
  usesRuns: true,
  gather: (gathering) => cleanCopyFacts(projectOf(gathering)),
};

export const failures: Gatherer<"failures"> = {
  usesRuns: true,
  gather(gathering): Promise<Fact<"failures">> {
    gathering.note(() => unloadedNotes(projectOf(gathering)));
    gathering.note(() => notesOnFailures(projectOf(gathering)));
    return failureFacts(projectOf(gathering));
  },
};

function projectOf(gathering: Gathering): Project {
  return { ...gathering, paths: pathsFromTop(gathering) };
}
