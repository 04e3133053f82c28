import { setOf } from "../../../core/lib/text.ts";

/** Global options whose value is the next argument, which must not be taken for the subcommand. */
const VALUED_OPTIONS = setOf("-C -c --git-dir --work-tree --namespace");
const LEAVES_FILES_ALONE = setOf(`
  add blame branch cat-file check-ignore commit diff fetch grep log ls-files ls-tree push rev-parse show status tag`);

/** For each subcommand that can discard work, the arguments that make it do so. */
const DISCARDS: ReadonlyMap<string, RegExp> = new Map([
  ["branch", /^(?:-[a-z]{0,9}d[a-z]{0,9}|--delete)$/i],
  ["checkout", /^(?:--|\.|-f|--force)$/],
  ["push", /^(?:-[a-z]{0,9}[df][a-z]{0,9}|--(?:delete|force.*|mirror|prune)|[:+].+)$/],
  ["reflog", /^(?:delete|expire)$/],
  ["remote", /^(?:remove|rm)$/],
  ["reset", /^--hard$/],
  ["restore", /^(?:-[a-zA-Z]{0,9}W[a-zA-Z]{0,9}|--worktree)$/],
  ["stash", /^(?:drop|clear)$/],
  ["switch", /^(?:-f|--force|--discard-changes)$/],
  ["tag", /^(?:-d|--delete)$/],
  ["update-ref", /^-d$/],
  ["worktree", /^(?:remove|prune)$/],
]);

export function gitDeletes(args: readonly string[]): boolean {
  const [subcommand = "", ...rest] = fromSubcommand(args);
  if (subcommand === "clean")
    return !rest.some((arg) => /^(?:-[dfxX]{0,9}n[dfxX]{0,9}|--dry-run)$/.test(arg));
  if (subcommand === "restore" && !rest.includes("--staged")) return true;
  if (["rm", "prune", "filter-branch", "filter-repo"].includes(subcommand)) return true;
  return rest.some((arg) => DISCARDS.get(subcommand)?.test(arg));
}

export function gitLeavesFilesAlone(args: readonly string[]): boolean {
  const [subcommand = "", ...rest] = fromSubcommand(args);
  return LEAVES_FILES_ALONE.has(subcommand) && !rest.some((arg) => arg.startsWith("--output"));
}

export function fromSubcommand(args: readonly string[]): string[] {
  const at = args.findIndex(
    (arg, index) => !arg.startsWith("-") && !VALUED_OPTIONS.has(args[index - 1] ?? ""),
  );
  return at < 0 ? [] : args.slice(at);
}
