import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { HookEvent } from "../../hosts/host.ts";
import { openRepository, type Repository } from "../../repository/git/repository.ts";
import { isWithin, realPath } from "../../standing/paths.ts";
import { foldersUpFrom } from "../../system/folders.ts";
import { configsAbove } from "../criteria/locate.ts";

/** The folders and repository that a hook event applies to. */
export interface WorkLocation {
  /** Where the agent is. */
  cwd: string;
  /** The folder of the session's nodcheck.json, if it has found one. */
  project?: string;
  /** What is checked: the project, or the same folder in the worktree that the agent is in. */
  folder: string;
  repository?: Repository;
  /** `folder` is not the one that the user would expect, so even a pass names it. */
  isElsewhere: boolean;
}

/** A session keeps the first project that it finds, so an agent can't leave it behind by changing folder. */
export async function findLocation(
  event: HookEvent,
  knownProject: string | undefined,
): Promise<WorkLocation> {
  const cwd = realPath(event.cwd ?? ".", process.cwd());
  const start = realPath(event.projectFolder ?? cwd, cwd);
  const project =
    knownProject ?? projectAround(start) ?? projectAround(cwd) ?? (await onlyProjectBelow(start));
  const folder = project ?? start;
  const repository = await repositoryAt(folder);
  const top = foldersUpFrom(cwd).find((above) => existsSync(join(above, ".git")));
  const other = repository && top && top !== repository.root ? await repositoryAt(top) : undefined;
  if (!repository || other?.commonFolder !== repository.commonFolder) {
    return { cwd, project, folder, repository, isElsewhere: !isWithin(folder, start) };
  }
  const twin = join(other.root, relative(repository.root, folder));
  return { cwd, project, folder: twin, repository: other, isElsewhere: true };
}

function projectAround(folder: string): string | undefined {
  const [config] = configsAbove(folder);
  return config && dirname(config);
}

/** An agent is often started at the top of a repository in which only a package is guarded. */
async function onlyProjectBelow(folder: string): Promise<string | undefined> {
  const repository = await repositoryAt(folder);
  if (!repository) return undefined;
  const projects = await (await import("./projects-below.ts")).projectsBelow(repository, folder);
  return projects.length === 1 ? projects[0] : undefined;
}

/** Undefined too if the state folder can't be written, which the check itself reports. */
async function repositoryAt(folder: string): Promise<Repository | undefined> {
  const opened = await openRepository(folder).catch(() => undefined);
  return opened && !("noBase" in opened) ? opened : undefined;
}
