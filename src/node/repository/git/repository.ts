import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, mkdtempSync, realpathSync, rmdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { Failure } from "../../system/failure.ts";
import { stateFolder } from "../../system/folders.ts";
import type { NoBase } from "./base.ts";
import { type GitFolder, tryGit } from "./git.ts";

export interface Repository extends GitFolder {
  /** The top of this work tree, with links resolved. Paths in trees are relative to it, with `/`. */
  root: string;
  /** This work tree's own git folder, which holds its HEAD and index. */
  gitFolder: string;
  /** The git folder that all the repository's worktrees share. */
  commonFolder: string;
  /** Our folder for this repository, outside it and shared by its worktrees. It exists. */
  stateFolder: string;
  /** Where the objects that we make go. Git reads the user's as well, but never adds to them. */
  objectFolder: string;
  isShallow: boolean;
}

/** The repository that holds `folder`, or why there is none. */
export async function openRepository(folder: string): Promise<Repository | NoBase> {
  const questions = ["--is-shallow-repository", "--show-toplevel", "--git-dir", "--git-common-dir"];
  const { ok, stdout, stderr } = await tryGit({ root: folder }, ["rev-parse", ...questions]);
  if (!ok) return whyNoRepository(folder, stderr);
  const [shallow, ...paths] = stdout.toString().split("\n", questions.length);
  const [root = "", gitFolder = "", commonFolder = ""] = paths.map((path) =>
    realpathSync(resolve(realpathSync(folder), path)),
  );
  const ours = writableFolder(join("repositories", nameFor(commonFolder)));
  const objectFolder = join(ours, "objects");
  mkdirSync(join(objectFolder, "pack"), { recursive: true });
  const gitVariables = {
    GIT_OBJECT_DIRECTORY: objectFolder,
    // Quoted, since a colon would otherwise end the path.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(commonFolder, "objects")),
  };
  const isShallow = shallow === "true";
  return { root, gitFolder, commonFolder, stateFolder: ours, objectFolder, isShallow, gitVariables };
}

/** Falls back on the temporary folder, since an agent's sandbox often can't write to the state folder. */
function writableFolder(name: string): string {
  const temporary = join(tmpdir(), `nodcheck-state-${process.getuid?.() ?? ""}`);
  for (const parent of [stateFolder(), temporary]) {
    try {
      mkdirSync(join(parent, name), { recursive: true, mode: 0o700 });
      // Refuse a folder that another user owns, since they could plant cached results in it.
      if (parent === temporary && lstatSync(parent).uid !== (process.getuid?.() ?? 0)) break;
      rmdirSync(mkdtempSync(join(parent, name, "trial-")));
      return join(parent, name);
    } catch {
      // Try the next parent.
    }
  }
  throw new Failure(
    `Can't write to ${stateFolder()} or ${temporary}. Free some space, or set XDG_STATE_HOME.`,
  );
}

function nameFor(commonFolder: string): string {
  const hash = createHash("sha256").update(commonFolder).digest("hex").slice(0, 16);
  return `${basename(dirname(commonFolder)).replace(/[^\w.-]/g, "_")}-${hash}`;
}

function whyNoRepository(folder: string, complaint: string): NoBase {
  const isAbsent = complaint.includes("not a git repository");
  return {
    noBase: "no_repository",
    message: isAbsent
      ? `${folder} is not in a git repository.`
      : `Git can't open ${folder}: ${complaint.split("\n")[0]}`,
    mend: isAbsent
      ? 'git init && git add -A && git commit -m "Start"'
      : (/^\t(git .+)/m.exec(complaint)?.[1] ?? "git status"),
  };
}
