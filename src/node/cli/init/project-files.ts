import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { isJsonObject, type JsonObject } from "../../../core/lib/json.ts";
import { tryGit } from "../../repository/git/git.ts";
import { readJson } from "../../system/files.ts";

const CI_FOLDERS = [".github/workflows", ".circleci", ".buildkite", ".woodpecker"];
const CI_FILES = [
  ".gitlab-ci.yml",
  ".travis.yml",
  "azure-pipelines.yml",
  "bitbucket-pipelines.yml",
  "Jenkinsfile",
];

/** Empty for a file that is absent. */
export function contentOf(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : "";
}

export function manifestAt(path: string): JsonObject {
  const manifest = existsSync(path) ? readJson(path) : {};
  return isJsonObject(manifest) ? manifest : {};
}

export function hasAny(...paths: string[]): boolean {
  return paths.some(existsSync);
}

/** The files down to `depth` folders below this one, without hidden ones and installed packages. */
export function filesBelow(folder: string, depth: number): string[] {
  // The slash keeps out a file of that name.
  const entries = existsSync(`${folder}/`) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.flatMap((entry) => {
    const path = folder === "." ? entry.name : `${folder}/${entry.name}`;
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    if (!entry.isDirectory()) return [path];
    return depth > 0 && !existsSync(`${path}/pyvenv.cfg`) ? filesBelow(path, depth - 1) : [];
  });
}

/** The text of the project's CI settings, less their comments. */
export function ciSettings(): string {
  const files = [...CI_FOLDERS.flatMap((folder) => filesBelow(folder, 0)), ...CI_FILES];
  return files
    .map(contentOf)
    .join("\n")
    .replace(/(?:^|\s)#.*/gm, "");
}

/** Whether the file is there, and git ignores it. */
export async function ignores(path: string): Promise<boolean> {
  const { ok } = await tryGit({ root: "." }, ["check-ignore", "--quiet", path], {
    variables: { GIT_LITERAL_PATHSPECS: "0" },
  });
  return ok && existsSync(path);
}
