import { basename, join } from "node:path";
import { expandHome, realPath } from "../paths.ts";
import { deletes, FILE_REMOVERS } from "./deletion.ts";
import { setOf } from "./effects.ts";
import { fromSubcommand, gitDeletes, gitLeavesFilesAlone } from "./git.ts";
import type { GuardedFiles } from "./guarded-files.ts";
import { operandsOf, type Program } from "./programs.ts";

const MOST_FOLDERS = 50;

/** These change no file that they are given. Any other program is taken to change every file that it names. */
const READERS = setOf(`
  [ [[ basename cat cd cmp cut diff dirname du echo egrep fgrep file for get-content grep head jq less ls md5sum
  more nl popd printf pushd readlink realpath rg sha1sum sha256sum shasum stat tac tail test tr type wc which`);
/** These are readers too, unless given a certain argument. */
const WRITING_ARGUMENT: ReadonlyMap<string, RegExp> = new Map([
  ["sed", /^-[a-zA-Z]*i|^--in-place|w\s/],
  ["awk", /^-i|inplace|>|system/],
  ["sort", /^-[a-z]*o|^--output/],
  ["find", /^-(?:delete|exec|ok|fprint|fls)/],
  ["nodcheck", /^--(?:run|record|junit|output)/],
]);
const COPIERS = setOf("cp install rsync scp mv ln");
/** These act on everything under a folder that they are given. */
const TREE_CHANGERS = setOf("chmod chown chattr rename move-item");

/** Whether a script may set a level, forge a hook's event or change a guarded file. */
export function tampers(programs: readonly Program[], guarded: GuardedFiles, cwd: string): boolean {
  const writers = programs.filter((program) => !onlyReads(program));
  // With `xargs rm` or `rm $(…)`, a path may come from any other command of the script.
  const suspects = programs.some(takesUnseenPaths) ? programs : writers;
  const changed = new Set([
    ...programs.flatMap(({ outputs }) => outputs),
    ...suspects.flatMap((program) => pathsChangedBy(program, guarded)),
  ]);
  const carried = new Set(writers.flatMap((program) => treesChangedBy(program, programs, guarded)));
  return (
    programs.some(runsOwnCommand) ||
    suspects.some(({ args, inputs }) =>
      /\bstanding\W+(?:json\W+)?(?:set|init)\b/.test([...args, ...inputs].join(" ")),
    ) ||
    foldersVisited(programs, cwd).some(
      (folder) =>
        [...changed].some((path) => guarded.isChangedBy(path, folder)) ||
        [...carried].some((path) => guarded.liesUnder(path, folder)),
    )
  );
}

/** Any use of nodcheck that writes its own files, or whose subcommand can't be told. */
function runsOwnCommand({ name, args }: Program): boolean {
  if (name !== "nodcheck") return false;
  const [command = "", subcommand = "show"] = operandsOf(args);
  if (command === "standing") return !["show", "log", "proof"].includes(subcommand);
  return command === "init" || command === "hook" || command.includes("$");
}

function onlyReads({ name, args }: Program): boolean {
  if (name === "git") return gitLeavesFilesAlone(args);
  const writing = WRITING_ARGUMENT.get(name);
  return writing ? !args.some((arg) => writing.test(arg)) : READERS.has(name);
}

function takesUnseenPaths(program: Program): boolean {
  if (program.name === "xargs" || program.name === "parallel") return true;
  const targets = onlyReads(program) ? program.outputs : [...program.args, ...program.outputs];
  return targets.some((target) => target.includes("$"));
}

function pathsChangedBy({ name, args, inputs }: Program, guarded: GuardedFiles): string[] {
  const named = [...args, ...[...args, ...inputs].flatMap((text) => guarded.mentionsIn(text))];
  if (!COPIERS.has(name)) return named;
  const sources = operandsOf(args);
  const isTargetFirst =
    args.some((arg) => /^(?:-[a-z]*t|--target-directory.*)$/.test(arg)) && name !== "rsync";
  const target = (isTargetFirst ? sources.shift() : sources.pop()) ?? ".";
  const arrivals = [target, ...sources.map((source) => join(target, basename(source)))];
  const isCopy = name !== "mv" && name !== "ln" && !args.some((arg) => /^--(?:target|remove|link)/.test(arg));
  return isCopy ? arrivals : [...named, ...arrivals];
}

function treesChangedBy(program: Program, script: readonly Program[], guarded: GuardedFiles): string[] {
  const { name, args } = program;
  if (FILE_REMOVERS.has(name) || TREE_CHANGERS.has(name)) return operandsOf(args);
  if (name === "mv") return operandsOf(args).slice(0, -1);
  if (name === "rsync") return deletes(program) ? operandsOf(args).slice(-1) : [];
  if (name === "git") return gitDeletes(args) ? operandsOf(fromSubcommand(args).slice(1)) : [];
  if (
    name !== "find" ||
    !script.some((other) => deletes(other) || (other.name === "sed" && !onlyReads(other)))
  ) {
    return [];
  }
  const patterns = args.filter((_, at) => /^-i?name$/.test(args[at - 1] ?? ""));
  const isNarrowed = patterns.length > 0 && !args.includes("!") && !args.includes("-not");
  if (isNarrowed && !patterns.some((pattern) => guarded.hasNameLike(pattern))) return [];
  const roots = args.slice(
    0,
    args.findIndex((arg) => /^[-!(]/.test(arg)),
  );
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
