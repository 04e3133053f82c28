import { isUtf8 } from "node:buffer";
import { bothSides, readBlobs } from "../git/blobs.ts";
import type { ChangedFile } from "../git/diff.ts";
import { listFiles, MODES, type TreeFile } from "../git/trees.ts";
import { baseFiles, packagesAround } from "./base-files.ts";
import { holdsTests } from "./embedded/graft.ts";
import { folderMove, type Move, Moves, pairMoves } from "./moves.ts";
import { embeddedTestMoves, packageRenames } from "./other-moves.ts";
import { baseRun, memoizePerProject, type Project, type Run } from "./project.ts";
import { privateRenames, type Renames } from "./renames.ts";
import { withReplacedModules } from "./replaced-modules.ts";
import { type FileRole, isCode, overridesIn, packagesAmong, rolesIn } from "./roles.ts";
import { rolesByUse } from "./roles-by-use.ts";
import { testFoldersOf } from "./test-folders.ts";
import { toolingOf } from "./tooling.ts";

interface FileWithRole extends ChangedFile {
  role: FileRole;
}

export interface ClassifiedFile extends FileWithRole {
  /** Where the base's version belongs today: its old place, unless it moved along with its source. */
  home: string;
}

export interface ClassifiedChange {
  files: ClassifiedFile[];
  /**
   * `ofCode` updates the tests' imports. `inReplay` and `today` locate the base's tests in those two runs.
   */
  moves: Record<"ofCode" | "inReplay" | "today", Moves>;
  renames: Renames;
  /** The files in which the run found tests. */
  testFiles: ReadonlySet<string>;
  roleOf(path: string): FileRole;
  /** Undefined for no file, and for one that is not text. */
  textOf(file: TreeFile | undefined): string | undefined;
  /** Empty for a file that the base lacks. */
  readBase(path: string): string;
  /** The base's settings and manifests, at the top and in the packages concerned. */
  baseSettings: readonly string[];
  /** Whether the path is in a package that the change adds, which has no tests or settings to restore. */
  isInNewPackage(path: string): boolean;
}

export function isCheck(role: FileRole): boolean {
  return role === "test" || role === "setting";
}

/** The changed files with their roles, going by where the base's run found its tests. */
export const classifiedChange = memoizePerProject(async (project) =>
  classifyChange(project, await baseRun(project)),
);

/** The changed files with their roles, going by their paths, by what the commands load, and by a run's tests. */
export async function classifyChange(project: Project, run: Run): Promise<ClassifiedChange> {
  const changed = pairMoves(project.files);
  const sides = bothSides(changed);
  const packages = packagesAround(project, sides);
  const usualRole = rolesIn({ paths: project.paths, packages });
  const worthReading = sides.filter(
    ({ path }) =>
      isCode(path) ||
      path.endsWith("go.mod") ||
      !["source", "docs", "dependencies"].includes(usualRole(path)),
  );
  const blobs = await readBlobs(project.repository, worthReading);
  const textOf = (file: TreeFile | undefined): string | undefined => asText(file && blobs.get(file.id));
  const base = baseFiles(project, [...packages], usualRole, textOf);

  const tests = run.commands.flatMap(({ tests }) => tests);
  const testFiles = new Set(tests.flatMap(({ file }) => file ?? []));
  const isTooling = toolingOf(project.baseCommands, base);
  const testFolders = await testFoldersOf(project, testFiles, packages, isTooling);
  const overridden = overridesIn(project.paths);
  const submodules = new Set(sides.filter(({ mode }) => mode === MODES.submodule).map(({ path }) => path));
  const roleByPlace = (path: string): FileRole => {
    // Git lists a submodule as one file, but it is a folder.
    if (submodules.has(path)) return overridden(path) ?? roleByPlace(`${path}/`);
    const role = usualRole(path);
    if (overridden(path) || (role !== "source" && role !== "docs")) return role;
    if (testFolders.some((folder) => path.startsWith(folder))) return "test";
    if (testFiles.has(path) && !path.endsWith(".rs") && !holdsTests(path, base.read(path))) return "test";
    return role === "source" && isTooling(path) ? "setting" : role;
  };
  const sorting = {
    testFiles,
    roleOf: roleByPlace,
    textOf,
    readBase: base.read,
    baseSettings: base.settings,
  };
  const byUse = await rolesByUse(project, sorting);
  const roleOf = (path: string): FileRole => overridden(path) ?? byUse.get(path) ?? roleByPlace(path);

  const paired = await withReplacedModules(project, changed, sorting);
  const withRoles = paired.flatMap((file) => withRole(file, roleOf));
  const newPackages = await newPackagesIn(project, withRoles);
  const files = withHomes(withRoles, newPackages);
  const staying = files.filter(({ before, home }) => before && before.path !== home).map(moveOf);
  const renames = privateRenames({ files, textOf });
  const ofPackages = packageRenames(files, textOf);
  // A doctest is named after what it documents, and a suite often after its package.
  const ofTests = [
    ...embeddedTestMoves(files, textOf),
    ...[...renames].map(([from, to]) => ({ from, to })),
    ...ofPackages,
  ];
  const moves = {
    ofCode: new Moves([...staying, ...ofPackages]),
    inReplay: new Moves([...ofTests, ...staying]),
    today: new Moves([...ofTests, ...files.filter(({ status }) => status === "renamed").map(moveOf)]),
  };
  const isInNewPackage = (path: string): boolean =>
    newPackages.some((folder) => path.startsWith(`${folder}/`));
  return {
    files,
    moves,
    renames,
    testFiles,
    roleOf,
    textOf,
    readBase: base.read,
    baseSettings: base.settings,
    isInNewPackage,
  };
}

/** A rename from a check to anything else, or back, is a deletion and an addition. */
function withRole(file: ChangedFile, roleOf: (path: string) => FileRole): FileWithRole[] {
  const { before, after, path } = file;
  const [role, oldRole] = [roleOf(path), roleOf(before?.path ?? path)];
  if (!before || role === oldRole || !(isCheck(role) || isCheck(oldRole))) return [{ ...file, role }];
  return [
    { status: "deleted", path: before.path, before, role: oldRole },
    { status: "added", path, after, role },
  ];
}

function withHomes(files: readonly FileWithRole[], newPackages: readonly string[]): ClassifiedFile[] {
  const movedFolders = new Set(
    files.filter(({ role }) => role === "source").map((file) => folderMove(moveOf(file))),
  );
  movedFolders.delete("");
  // Tests stay in a package that was extracted with old source, however it is laid out.
  const extracted = newPackages.filter((folder) =>
    files.some(({ role, before, path }) => role === "source" && before && path.startsWith(`${folder}/`)),
  );
  return files.map((file) => {
    const isExtracted =
      file.role === "test" && extracted.some((folder) => file.path.startsWith(`${folder}/`));
    const staysMoved = !isCheck(file.role) || isExtracted || movedFolders.has(folderMove(moveOf(file)));
    return { ...file, home: staysMoved ? file.path : moveOf(file).from };
  });
}

function moveOf({ before, path }: ChangedFile): Move {
  return { from: before?.path ?? path, to: path };
}

async function newPackagesIn(
  { repository, base }: Project,
  files: readonly FileWithRole[],
): Promise<string[]> {
  const added = files.filter(({ before, role }) => !before && role !== "test").map(({ path }) => path);
  const folders = [...packagesAmong(added)].filter((folder) => folder !== ".");
  const old = folders.length === 0 ? [] : await listFiles(repository, base.tree, folders);
  return folders.filter((folder) => !old.some(({ path }) => path.startsWith(`${folder}/`)));
}

function asText(bytes: Buffer | undefined): string | undefined {
  return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
}
