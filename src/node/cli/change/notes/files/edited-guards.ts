import { posix } from "node:path";
import { type Text, text } from "../../../../../core/lib/text.ts";
import { HOSTS } from "../../../../hosts/registry.ts";
import { filesHolding, MOST_SEARCHED } from "../../../../repository/git/trees.ts";
import { isCode, roleOf } from "../../../../repository/replay/roles.ts";
import { TOOL_FOLDER } from "../../../../repository/replay/tooling.ts";
import type { KnownChange } from "../../change-job.ts";
import { listing } from "../listing.ts";

const CI_SETTINGS = /^\.(?:github\/workflows\/|circleci\/|gitlab-ci\.yml$)/;
const GUARDS = text(
  "Changed settings of CI or of an agent's hooks, which no run here puts to the test",
  "改动的 CI 或智能体钩子设置（这里的任何运行都不会检验它们）",
);
const RUN_ELSEWHERE = text(
  "Changed scripts that CI or a tool's settings name, and that the commands here may not run",
  "CI 或工具设置中提到的脚本有改动（这里的命令可能不会运行它们）",
);

/** One may lie among the tests, under a name that no runner collects. */
function isToolScript(path: string): boolean {
  if (roleOf(path) === "test") return isCode(path) && roleOf(posix.basename(path)) !== "test";
  return TOOL_FOLDER.test(path) || path.endsWith(".sh");
}

/** These decide what checks the next change. A new file takes nothing away, so only old ones count. */
export async function editedGuards({ repository, base, files, commands }: KnownChange): Promise<Text[]> {
  const isGuard = (path: string): boolean =>
    CI_SETTINGS.test(path) || HOSTS.some(({ hookFile }) => `/${path}`.endsWith(`/${hookFile.path}`));
  const old = files.flatMap(({ before }) => before?.path ?? []);
  const unrun = old.filter((path) => !commands.some(({ line }) => line.includes(path)));
  const scripts: string[] = [];
  for (const path of unrun.filter(isToolScript).slice(0, MOST_SEARCHED)) {
    const naming = await filesHolding(repository, base.tree, path);
    if (naming.some((file) => CI_SETTINGS.test(file) || roleOf(file) === "setting")) scripts.push(path);
  }
  return [...listing(GUARDS, old.filter(isGuard)), ...listing(RUN_ELSEWHERE, scripts)];
}
