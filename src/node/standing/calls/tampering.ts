import { basename, isAbsolute, join } from "node:path";
import { setOf } from "../../../core/lib/text.ts";
import { entryAt } from "../../system/files.ts";
import { expandHome, realPath } from "../paths.ts";
import { deletes, FILE_REMOVERS } from "./deletion.ts";
import { fromSubcommand, gitDeletes, gitLeavesFilesAlone } from "./git.ts";
import type { GuardedFiles } from "./guarded-files.ts";
import { operandsOf, type Program } from "./programs.ts";

const MOST_FOLDERS = 50;

/** These change no file that they are given. Any other program is taken to change every file that it names. */
const READERS = setOf(`
  [ [[ basename bat cat cd cmp column comm cut diff dirname du echo egrep fgrep file fold for get-content grep
  head hexdump jq less ls md5sum more nl nodcheck od paste popd printf pushd readlink realpath rg sha1sum
  sha256sum sha512sum shasum stat strings tac tail test tr type wc which xargs`);
/** These are readers too, unless given a certain argument. */
const WRITING_ARGUMENT: ReadonlyMap<string, RegExp> = new Map([
  ["sed", /^-[a-zA-Z]*i|^--in-place|\b\d?[gipI]{0,3}w\s/],
  ["awk", /^-i|inplace|system|print.{0,200}[>|]/s],
  ["sort", /^-[a-z]*o|^--output/],
  ["find", /^-(?:delete|fprint|fls)/],
]);
const COPIERS = setOf("cp install rsync scp mv ln");
/** These act on everything under a folder that they are given. */
const TREE_CHANGERS = setOf("chmod chown chattr rename move-item");

/** Whether a script may set a level, forge a hook's event or change a guarded file. */
export function tampers(programs: readonly Program[], guarded: GuardedFiles, cwd: string): boolean {
  const writers = programs.filter((it) => !onlyReads(it));
  // With `xargs rm` or `rm $(…)`, a path may come from any other command of the script.
  const hasUnseenPaths =
    programs.some(writesToExpansion) || (writers.length > 0 && programs.some(addsArguments));
  const suspects = hasUnseenPaths ? programs : writers;
  if (suspects.some(mentionsSetOrInit) || runsPrivilegedCommand(programs)) return true;

  const folders = foldersVisited(programs, cwd);
  const rewrites = programs.some((it) => deletes(it) || (it.name === "sed" && !onlyReads(it)));
  const changed = new Set([
    ...programs.flatMap(({ outputs }) => outputs),
    ...suspects.flatMap((program) => pathsChangedBy(program, guarded, folders)),
  ]);
  const changedTrees = new Set([
    ...suspects.flatMap(treesChangedBy),
    ...suspects.flatMap(({ name, args }) =>
      name === "find" && rewrites ? treesSearched(args, guarded) : [],
    ),
  ]);
  return folders.some(
    (folder) =>
      [...changed].some((path) => guarded.isChangedBy(path, folder) || mayBeGuarded(path, folder, guarded)) ||
      [...changedTrees].some((path) => guarded.liesUnder(path, folder)),
  );
}

/** When the folder is known only at run time, as in `$(pwd)/PRD.md`, compares the file name alone. */
function mayBeGuarded(path: string, folder: string, guarded: GuardedFiles): boolean {
  return /\$\w+\//.test(isAbsolute(path) ? path : `${folder}/${path}`) && guarded.hasNameLike(basename(path));
}

/**
 * Finds `standing set` or `standing init` in any program's arguments or input, however nodcheck is started.
 */
function mentionsSetOrInit({ args, inputs }: Program): boolean {
  return /\bstanding\W+(?:json\W+)?(?:set|init)\b/.test([...args, ...inputs].join(" "));
}

/** Any use of nodcheck that writes its own files, or whose subcommand can't be told. */
function runsPrivilegedCommand(programs: readonly Program[]): boolean {
  const unseen = programs.some(addsArguments) ? ["$_"] : [];
  return programs.some(({ name, args }) => {
    if (name !== "nodcheck") return false;
    const [command = "", subcommand = "show"] = [...operandsOf(args), ...unseen];
    if (command === "standing") return !["show", "log", "proof"].includes(subcommand);
    return command === "init" || command === "hook" || command.includes("$");
  });
}

function addsArguments({ name, args }: Program): boolean {
  if (name === "find") return args.some((arg) => /^-(?:exec|ok)/.test(arg));
  return name === "xargs" || name === "parallel";
}

function onlyReads({ name, args }: Program): boolean {
  if (name === "git") return gitLeavesFilesAlone(args);
  const writing = WRITING_ARGUMENT.get(name);
  return writing ? !args.some((arg) => writing.test(arg)) : READERS.has(name);
}

function writesToExpansion(program: Program): boolean {
  const targets = onlyReads(program) ? program.outputs : [...program.args, ...program.outputs];
  return targets.some((target) => target.includes("$"));
}

function pathsChangedBy(program: Program, guarded: GuardedFiles, folders: readonly string[]): string[] {
  const { name, args, inputs } = program;
  const mentioned = [...args, ...inputs].flatMap((text) => guarded.mentionsIn(text));
  // A path may be glued to an option (`-oPRD.md`), or have a patch's prefix (`b/PRD.md`).
  const named = [...args, ...mentioned, ...mentioned.map((path) => path.replace(/^(?:-\w|[ab]\/)/, ""))];
  if (!COPIERS.has(name)) return named;
  const leavesSources =
    name !== "mv" && name !== "ln" && !args.some((arg) => /^--(?:target|remove|link)/.test(arg));
  return [...destinationsOf(program, folders), ...(leavesSources ? [] : named)];
}

function destinationsOf({ name, args }: Program, folders: readonly string[]): string[] {
  const sources = operandsOf(args);
  const isTargetFirst = name !== "rsync" && args.some((arg) => /^(?:-[a-z]*t|--target-directory)$/.test(arg));
  const target = (isTargetFirst ? sources.shift() : sources.pop()) ?? ".";
  const isFolder = folders.some((folder) => entryAt(realPath(expandHome(target), folder))?.isDirectory());
  return isFolder ? [target, ...sources.map((source) => join(target, basename(source)))] : [target];
}

function treesChangedBy(program: Program): string[] {
  const { name, args } = program;
  if (FILE_REMOVERS.has(name) || TREE_CHANGERS.has(name)) return operandsOf(args);
  if (name === "mv") return operandsOf(args).slice(0, -1);
  if (name === "rsync" && deletes(program)) return operandsOf(args).slice(-1);
  return name === "git" && gitDeletes(args) ? operandsOf(fromSubcommand(args).slice(1)) : [];
}

/** The folders that `find` searches. Empty if its `-name` patterns match no guarded file. */
function treesSearched(args: readonly string[], guarded: GuardedFiles): string[] {
  const patterns = args.filter((_, at) => /^-i?name$/.test(args[at - 1] ?? ""));
  const isNarrowed = patterns.length > 0 && !args.includes("!") && !args.includes("-not");
  if (isNarrowed && !patterns.some((pattern) => guarded.hasNameLike(pattern))) return [];
  const firstTest = args.findIndex((arg) => /^[-!(]/.test(arg));
  const roots = firstTest < 0 ? [...args] : args.slice(0, firstTest);
  return roots.length > 0 ? roots : ["."];
}

/** Every folder that a relative path may start from, since a `cd` may or may not have taken effect. */
function foldersVisited(programs: readonly Program[], cwd: string): string[] {
  const folders = new Set([cwd]);
  let current = cwd;
  for (const { name, args } of programs) {
    const isMove = name === "cd" || name === "pushd";
    const option = name === "git" || name === "env" ? args.indexOf("-C") : -1;
    if (!isMove && option < 0) continue;
    const folder = realPath(expandHome((isMove ? operandsOf(args)[0] : args[option + 1]) ?? "~"), current);
    if (isMove) current = folder;
    if (folders.add(folder).size > MOST_FOLDERS)
      throw new Error("The command changes folder too often to follow.");
  }
  return [...folders];
}
