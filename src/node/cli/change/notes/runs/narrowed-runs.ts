import { type Text, text } from "../../../../../core/lib/text.ts";
import { type Project, todayRun } from "../../../../repository/replay/project.ts";
import { askGo } from "../ask-go.ts";
import { listing } from "../listing.ts";

/** For each variable that a runner takes options from, the options that pick tests. */
const PICKING: Readonly<Record<string, RegExp>> = {
  GOFLAGS: /-(?:test\.)?(?:run|skip|short)\b/,
  PYTEST_ADDOPTS: /(?:^|\s)(?:-[km]|--(?:deselect|ignore|lf|last-failed))/,
  MOCHA_OPTIONS: /(?:^|\s)(?:-[gf]\b|--(?:f?grep|ignore|exclude))/,
  NODE_OPTIONS: /--test-(?:name-pattern|skip-pattern|only|shard)/,
};
const NARROWED = text(
  "These settings of your machine pick which tests run, at the base too",
  "本机的以下设置会挑选运行哪些测试（基线的运行也不例外）",
);

export async function narrowingOptions(project: Project): Promise<Text[]> {
  const runsGo = (await todayRun(project)).commands.some(({ runners }) => runners.includes("go test"));
  // Go also reads its flags from a file of its own.
  const GOFLAGS = runsGo ? await askGo(project.repository.root, ["env", "GOFLAGS"]) : undefined;
  const values: NodeJS.ProcessEnv = { ...process.env, GOFLAGS };
  return listing(
    NARROWED,
    Object.entries(PICKING).flatMap(([name, picks]) => (picks.test(values[name] ?? "") ? name : [])),
  );
}
