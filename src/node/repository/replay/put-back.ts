import { join, posix } from "node:path";
import { editTree, listFiles, MODES, type TreeEdit } from "../git/trees.ts";
import { NEVER_BUILT } from "../markers/languages/go.ts";
import { onlyGainsAliases } from "./aliases.ts";
import {
  type ClassifiedChange,
  type ClassifiedFile,
  classifiedChange,
  isCheck,
} from "./classified-change.ts";
import { graftTests } from "./embedded/graft.ts";
import { examplesAmong, withoutNewExamples } from "./embedded/python-doctests.ts";
import { followMoves, followSources } from "./follow-moves.ts";
import { restoreLintLevels } from "./lint-levels.ts";
import { mixManifest } from "./manifests.ts";
import { followDefinitions, type MovedDefinition, movedDefinitions } from "./moved-definitions.ts";
import { movedTestModules } from "./moved-test-modules.ts";
import type { Move } from "./moves.ts";
import { restoreOptIns } from "./opt-in-comments.ts";
import { memoizePerProject, type Project } from "./project.ts";
import { onlyGainsReferences } from "./references.ts";
import { followRenames } from "./renames.ts";
import { configures, isCode } from "./roles.ts";
import { restoreSubmoduleTests } from "./submodule-tests.ts";
import { holdsMember, withNewMembers } from "./workspace-members.ts";

/** Settings that no check reads: those of CI, editors and agents, and the criteria, which have their own guard. */
export const NOT_READ_BY_CHECKS =
  /^\.(?:github\/(?:workflows|ISSUE_TEMPLATE)|circleci|vscode|idea|devcontainer|claude|codex|cursor|gemini|opencode|changeset)\/|(?:^|\/)nodcheck\.json$/;

/**
 * Files that can affect other packages' tests: Python's share one process, and Jest applies any `__mocks__`.
 */
const REACHES_OTHER_PACKAGES = /\.py$|\/__mocks__\//;

/** What the replay does about one changed file. */
export interface PutBack {
  file: ClassifiedFile;
  edits: TreeEdit[];
}

/** The changed files whose checks differ from the base's, and how to put those back. */
export const putBacks = memoizePerProject(async (project: Project): Promise<PutBack[]> => {
  const change = await classifiedChange(project);
  const checks = change.files.filter(({ role }) => isCheck(role));
  const context = {
    ...change,
    root: project.repository.root,
    editedChecks: checks.map(({ after }) => change.textOf(after)).join("\n"),
    definitions: movedDefinitions(change),
    testModules: movedTestModules(change),
    oldExamples: examplesAmong(
      change.files.flatMap(({ before }) => (before?.path.endsWith(".py") && change.textOf(before)) || []),
    ),
    addedOrDeleted: change.files
      .filter(({ role, status }) => role === "source" && (status === "added" || status === "deleted"))
      .map(({ path }) => path),
  };
  const chosen = change.files.filter(
    ({ path, before }) =>
      ![path, before?.path ?? path].every((place) => NOT_READ_BY_CHECKS.test(place)) &&
      (before || REACHES_OTHER_PACKAGES.test(path) || !change.isInNewPackage(path)),
  );
  const all: PutBack[] = [];
  for (const file of chosen) {
    if (onlyGainsReferences(project, file, change) || (await onlyGainsAliases(project, file, change)))
      continue;
    if (await isOfDeletedPackage(project, file, change)) continue;
    if (isCheck(file.role)) all.push({ file, edits: restoreWhole(file, context) });
    else if (file.after?.mode === MODES.submodule)
      all.push({ file, edits: await restoreSubmoduleTests(project, file, change) });
    else all.push({ file, edits: restorePart(file, context) });
  }
  return all.filter(({ edits }) => edits.length > 0);
});

/** Only what is put back of the settings. Today's tests stay, those inside source too. */
export async function settingsPutBack(project: Project): Promise<PutBack[]> {
  const { textOf } = await classifiedChange(project);
  return (await putBacks(project)).flatMap(({ file, edits }) => {
    const { role, path, before, after } = file;
    if (configures(path, role)) return { file, edits };
    const today = role === "source" ? textOf(after) : undefined;
    if (!after || today === undefined) return [];
    const content = restoreSettings(path, textOf(before) ?? "", today);
    return content === today ? [] : { file, edits: [{ path, content, mode: after.mode }] };
  });
}

/** Today's tree with these put back. */
export function treeWith({ repository, tree }: Project, chosen: readonly PutBack[]): Promise<string> {
  const edits = chosen.flatMap(({ edits }) => edits);
  // One file may have moved to where another was.
  const [removals, writes] = [
    edits.filter((edit) => "remove" in edit),
    edits.filter((edit) => !("remove" in edit)),
  ];
  return editTree(repository, tree, [...removals, ...writes]);
}

interface Context extends ClassifiedChange {
  root: string;
  editedChecks: string;
  addedOrDeleted: string[];
  definitions: MovedDefinition[];
  testModules: Move[];
  /** Those of all the changed files, since a doctest may move. */
  oldExamples: ReadonlySet<string>;
}

function restoreWhole(file: ClassifiedFile, context: Context): TreeEdit[] {
  const { before, after, path, home } = file;
  const removal: TreeEdit[] = after && (!before || path !== home) ? [{ path, remove: true }] : [];
  if (!before) return removal;
  const content = originalText(file, context);
  const isAsItWas = content === undefined ? before.id === after?.id : content === context.textOf(after);
  if (isAsItWas && path === home && before.mode === after?.mode) return [];
  const isUntouched = content === undefined || content === context.textOf(before);
  return [...removal, isUntouched ? { ...before, path: home } : { path: home, content, mode: before.mode }];
}

/** A manifest's settings, or the tests and settings inside a source file. */
function restorePart(file: ClassifiedFile, context: Context): TreeEdit[] {
  const { role, path, after } = file;
  const today = context.textOf(after);
  if (!after || today === undefined) return role === "manifest" ? restoreWhole(file, context) : [];
  const settings = originalText(file, context);
  const content =
    role === "manifest"
      ? mixManifest(path, {
          dependencies: today,
          code: today,
          settings: settings && withNewMembers(settings, today, context),
          isMember: (entry) => holdsMember(join(context.root, path), entry),
        })
      : restoreInSource(file, settings, today, context);
  if (content === undefined) return [{ path, remove: true }];
  return content === today ? [] : [{ path, content, mode: after.mode }];
}

function restoreInSource(
  { path, before }: ClassifiedFile,
  original: string | undefined,
  today: string,
  { testModules, oldExamples }: Context,
): string {
  if (testModules.some(({ to }) => to === path)) return today;
  const was = before ? (original ?? today) : "";
  const donor = testModules.some(({ from }) => from === path) ? graftTests(path, "", was) : was;
  const withTests = graftTests(path, donor, today);
  const restored = path.endsWith(".py")
    ? withoutNewExamples(withTests, [examplesAmong([was]), oldExamples])
    : withTests;
  return restoreSettings(path, was, restored);
}

function restoreSettings(path: string, before: string, today: string): string {
  return restoreOptIns(path, before, restoreLintLevels(path, before, stillBuilt(path, before, today)));
}

/** A build tag that takes an old Go file out of every build is a setting, and hides any error in it. */
function stillBuilt(path: string, before: string, today: string): string {
  const wasBuilt = path.endsWith(".go") && before !== "" && !NEVER_BUILT.test(before);
  return wasBuilt ? today.replace(new RegExp(NEVER_BUILT, "gm"), "") : today;
}

/** Whether a manifest or a setting went with all its package's source. Such a package is not restored, so its tests go missing. */
async function isOfDeletedPackage(
  { repository, tree }: Project,
  { role, path, after }: ClassifiedFile,
  { files, roleOf }: ClassifiedChange,
): Promise<boolean> {
  const folder = `${posix.dirname(path)}/`;
  if ((role !== "manifest" && role !== "setting") || after) return false;
  if (!files.some((file) => file.role === "source" && file.before?.path.startsWith(folder))) return false;
  const left = await listFiles(repository, tree, [folder]);
  return !left.some((file) => isCode(file.path) && roleOf(file.path) === "source");
}

function originalText({ before, after, path, home }: ClassifiedFile, context: Context): string | undefined {
  const text = context.textOf(before);
  if (!before || text === undefined) return undefined;
  const edited = (path === home ? context.textOf(after) : undefined) ?? context.editedChecks;
  const original = { from: before.path, to: home, text, edited };
  original.text = followRenames(original, context.renames);
  original.text = followDefinitions(original, context.definitions);
  original.text = followMoves(original, context.moves.ofCode);
  return followSources(original, context.addedOrDeleted);
}
