import { dirname, join, relative } from "node:path";
import { findBase } from "../../repository/git/base.ts";
import { splitNul, tryGit } from "../../repository/git/git.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { isWithin } from "../../standing/paths.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";

/**
 * The folders under `folder` that have a nodcheck.json, now or in the base. Empty if `folder` or a parent has
 * or had one, so that deleting it can't switch the check to another project.
 */
export async function projectsBelow(repository: Repository, folder: string): Promise<string[]> {
  const base = await findBase(repository);
  const deleted = "noBase" in base ? [] : [`--with-tree=${base.tree}`];
  const { stdout } = await tryGit(
    repository,
    ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...deleted, `:(glob)**/${CONFIG_NAME}`],
    { variables: { GIT_LITERAL_PATHSPECS: "0" } },
  );
  const projects = [...new Set(splitNul(stdout).map((path) => dirname(join(repository.root, path))))];
  if (projects.some((project) => isWithin(project, folder))) return [];
  return projects.filter((project) => isWithin(folder, project)).sort();
}

/** What to tell someone in `folder`, who is above several projects. */
export function adviceAmong(projects: readonly string[], folder: string): string {
  const names = projects.map((project) => relative(folder, project)).join(", ");
  return `Several folders below have one (${names}), and a session checks one project. Start the agent in one of them, or run \`nodcheck init\` here to cover them all.`;
}
