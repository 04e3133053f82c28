import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import picomatch from "picomatch";
import type { JsonObject } from "../../../../core/lib/json.ts";
import { MANAGER_BY_LOCK_FILE, memberGlobs } from "../../../repository/replay/package-json.ts";
import { foldersToTop } from "../../criteria/locate.ts";
import { type Candidates, type Ecosystem, JOBS } from "../ecosystem.ts";
import { contentOf, filesBelow, manifestAt } from "../project-files.ts";
import { candidatesAmong, type Scripts, scriptsIn, soleTestAmong } from "../scripts.ts";
import { stepsOf } from "../steps.ts";

const MANAGER_BY_FILE = { "pnpm-workspace.yaml": "pnpm", ...MANAGER_BY_LOCK_FILE };
const INVOCATION = /(?:npm|pnpm|yarn|bun|nr|node --run)(?:\s+(?:-\S+\s+)*run(?:-script)?)?/;
/** These test runners enter watch mode unless CI is set, even with no terminal. */
const WATCHES_OUTSIDE_CI = /\b(?:react-scripts|craco|react-app-rewired) test\b/;
/** A member's tests may load what the members that it depends on have built. */
const BUILD_WITH_SIBLINGS = "pnpm --filter '{.}...' --if-present run build";
/** A step of CI that checks types with no script of its own. */
const RUNS_TSC = /\b(?:npx|yarn|pnpm(?: exec)?|bunx) tsc(?: --noEmit)?[ \t\r]*$/m;
const PLAIN_TSC = "npx --no -- tsc --noEmit";

export const node: Ecosystem = {
  name: "node",
  detect(ci): Candidates {
    const manifest = manifestAt("package.json");
    const manager = foldersToTop(".").map(managerIn).find(Boolean) ?? "npm";
    // npm can run the scripts of a project whose own manager is not installed.
    const managers = [...new Set([manager, "npm"])];
    const scripts = scriptsOf(manifest);
    const atTop = (name: string): string[] => {
      const prefix = WATCHES_OUTSIDE_CI.test(`${scripts.get(name)}`) ? "CI=true " : "";
      // `bun test` is Bun's own runner, and not the script.
      return managers.map((it) => `${prefix}${it} ${name === "test" && it !== "bun" ? "" : "run "}${name}`);
    };
    const steps = (name: string): string[] =>
      stepsOf(name, scripts, { invocation: INVOCATION, runsHooks: manager === "npm" });
    const ofMembers = workspaceScripts();
    const runner = { invocation: INVOCATION, commandsFor: atTop, stepsOf: steps, ofMembers };
    const own = candidatesAmong(scripts, runner, ci);
    const inEach = (name: string): string[] => [inEveryWorkspace(manager, name)];
    const members = candidatesAmong(ofMembers, { invocation: INVOCATION, commandsFor: inEach }, ci);
    const found: Candidates = Object.fromEntries(
      JOBS.map((job) => [job, own[job]?.length ? own[job] : members[job]]),
    );
    if (!found.test?.length) found.test = soleTestAmong(scripts, runner);
    if (!found.typecheck?.length && RUNS_TSC.test(ci) && existsSync("tsconfig.json"))
      found.typecheck = [PLAIN_TSC];
    const usesSiblings =
      !existsSync("pnpm-workspace.yaml") && contentOf("package.json").includes('"workspace:');
    if (manager !== "pnpm" || !usesSiblings) return found;
    return { ...found, build: [BUILD_WITH_SIBLINGS, ...(found.build ?? [])] };
  },
};

/** Whether the working folder is the top of a workspace, or a member that depends on another. */
export function isInWorkspace(): boolean {
  return existsSync("pnpm-workspace.yaml") || /"workspace(?:s"|:)/.test(contentOf("package.json"));
}

/**
 * The package manager that `packageManager` or a lock file names. In a workspace, only the root has these.
 */
function managerIn(folder: string): string | undefined {
  const { packageManager } = manifestAt(join(folder, "package.json"));
  const declared = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(`${packageManager}`)?.[0];
  return declared ?? Object.entries(MANAGER_BY_FILE).find(([name]) => existsSync(join(folder, name)))?.[1];
}

/** A manifest's scripts, without the placeholder test script that `npm init` writes. */
function scriptsOf({ scripts }: JsonObject): Scripts {
  return new Map([...scriptsIn(scripts)].filter(([, body]) => body && !body.includes("no test specified")));
}

/** Each script that some member has, with the text of all that have it. */
function workspaceScripts(): Scripts {
  const globs = memberGlobs(contentOf("package.json"), contentOf("pnpm-workspace.yaml"));
  if (globs.length === 0) return new Map();
  const isMember = picomatch(globs);
  const scripts = new Map<string, string>();
  for (const path of filesBelow(".", 3)) {
    if (!path.endsWith("/package.json") || !isMember(dirname(path))) continue;
    for (const [name, body] of scriptsOf(manifestAt(path)))
      scripts.set(name, `${scripts.get(name) ?? ""}\n${body}`);
  }
  return scripts;
}

function inEveryWorkspace(manager: string, name: string): string {
  // Without the option, one member's failure would hide the tests of those after it.
  if (manager === "pnpm") return `pnpm -r --no-bail run ${name}`;
  if (manager === "bun") return `bun run --filter '*' ${name}`;
  // Yarn 1, which has no .yarnrc.yml, fails at a member that lacks the script.
  if (manager === "yarn" && existsSync(".yarnrc.yml"))
    return `yarn workspaces foreach --all --topological run ${name}`;
  return `npm run ${name} --workspaces --if-present`;
}
