import { spawn } from "node:child_process";
import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { Failure } from "../../system/failure.ts";

/** Keeps git from starting the user's hooks and watchers, and from writing beside their index. */
const SETTINGS = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "core.splitIndex=false"];
/** Has git take the index's skip-worktree bits as they are stored, and treat no path as out of bounds. */
export const NOT_SPARSE = ["-c", "core.sparseCheckout=false"];
/** These say how git is installed and set up. The other GIT_ variables point it at some repository. */
const HARMLESS_VARIABLES = /^GIT_(?:CONFIG_|EXEC_PATH|CEILING_|SSH|SSL|ASKPASS|AUTHOR_|COMMITTER_)/;

/** Where git runs. A `Repository` is one. */
export interface GitFolder {
  root: string;
  gitVariables?: Readonly<Record<string, string>>;
}

export interface GitOptions {
  input?: string | Buffer;
  variables?: Readonly<Record<string, string>>;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Inside a git hook, inherited variables would send any git command to the repository that ran the hook. */
export function withoutGitVariables(variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(variables).filter(([name]) => !name.startsWith("GIT_") || HARMLESS_VARIABLES.test(name)),
  );
}

/** Runs the user's git, for a caller that expects it may fail. */
export async function tryGit(
  { root, gitVariables }: GitFolder,
  args: readonly string[],
  { input, variables }: GitOptions = {},
): Promise<GitResult> {
  const env = {
    ...withoutGitVariables(process.env),
    LC_ALL: "C",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_LITERAL_PATHSPECS: "1",
    ...gitVariables,
    ...variables,
  };
  const child = spawn("git", [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: root,
    env,
  });
  // Git may exit before it has read its input, and its exit code says why.
  child.stdin.on("error", () => undefined).end(input);
  try {
    const [[status], stdout, stderr] = await Promise.all([
      once(child, "close"),
      buffer(child.stdout),
      buffer(child.stderr),
    ]);
    return { ok: status === 0, stdout, stderr: stderr.toString().trim() };
  } catch (error) {
    return {
      ok: false,
      stdout: Buffer.alloc(0),
      stderr: `git can't be started (${(error as Error).message})`,
    };
  }
}

export async function git(folder: GitFolder, args: readonly string[], options?: GitOptions): Promise<Buffer> {
  const { ok, stdout, stderr } = await tryGit(folder, args, options);
  if (ok) return stdout;
  const command = args.find((word, index) => word !== "-c" && args[index - 1] !== "-c");
  const advice = /No space left|quota exceeded/i.test(stderr) ? " The disk is full: free some space." : "";
  throw new Failure(`\`git ${command}\` failed in ${folder.root}: ${stderr.slice(-1000)}${advice}`);
}

/** The output of a command that prints one line, such as an id. */
export async function gitLine(
  folder: GitFolder,
  args: readonly string[],
  options?: GitOptions,
): Promise<string> {
  return (await git(folder, args, options)).toString().trimEnd();
}

/** The fields of `-z` output. */
export function splitNul(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}

/** The input of a command that is given `-z`. */
export function joinNul(values: readonly string[]): string {
  return values.map((value) => `${value}\0`).join("");
}
