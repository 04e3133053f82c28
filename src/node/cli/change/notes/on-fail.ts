// Causes of a fail that lie outside the change, where an agent would not look.
import type { Fact } from "../../../../core/engine/change/change.ts";
import { isBroken } from "../../../../core/engine/change/replay-verdict.ts";
import { type Text, text } from "../../../../core/lib/text.ts";
import { ignoredChecks } from "../../../repository/replay/hidden-checks.ts";
import type { Project } from "../../../repository/replay/project.ts";
import { listing } from "./listing.ts";

const OLD_FAILURES = text(
  "These failed at the base too, with today's packages, so the change's code may not be the cause",
  "以下命令在基线上（使用现有依赖包）也失败，因此原因可能不在这次改动的代码",
);
const IGNORED_CHECKS = text(
  "Today's run may have read these tests or settings, which git ignores, so the original checks ran without them",
  "本次运行可能读取了以下被 git 忽略的测试或设置，而原有检查是在没有它们的情况下运行的",
);

export async function notesOnFail(project: Project, replay: Fact<"replay">): Promise<Text[]> {
  const endsDifferently = replay.tests.some((group) => isBroken(group) && group.replay !== group.today);
  return [
    ...listing(OLD_FAILURES, stillFailing(replay)),
    ...listing(IGNORED_CHECKS, endsDifferently ? await ignoredChecks(project) : []),
  ];
}

/** The commands that run no tests, and fail both at the base and today. */
export function stillFailing({ commands }: Fact<"replay">): string[] {
  return commands.flatMap(({ command, excused }) => (excused === "still_failing" ? `\`${command}\`` : []));
}
