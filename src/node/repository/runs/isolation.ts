import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { entryAt } from "../../system/files.ts";
import type { Ignored } from "../copy/ignored.ts";
import type { Copy } from "../copy/make-copy.ts";
import { formerPlace } from "../copy/moved-along.ts";
import { relativeInside } from "../copy/paths.ts";
import { MODES } from "../git/trees.ts";
import { isCode, rolesIn } from "../replay/roles.ts";
import { PROBES } from "./probes.ts";
import type { CommandRun } from "./run.ts";
import { type ProbedRun, type RunContext, runCommand } from "./run-command.ts";
import { findShadowingCode } from "./stand-ins.ts";

/** Third-party code, which a copy rightly shares with the work tree. */
const INSTALLED = /(?:^|\/)(?:node_modules|site-packages|\.[^/]+)\//;
/** A command line that seems to run tests. `test -f` is the shell builtin, and doesn't count. */
const RUNS_TESTS = /test(?! -\w )|spec/i;
/** A file's name and one of the three lines that a corrupted file has: `a.c:2`, `a.ts(2` or `A.java:[2`. */
const EARLY_PLACE = /(?<![\w.-])([\w.-]+)(?::\[?|\()[1-3]\b/g;

/** Why the run may have used the work tree's code, or undefined if it showed that it used the copy's. */
export async function doubtAboutIsolation(
  site: RunContext,
  copy: Copy,
  ignored: Ignored,
  observed: readonly ProbedRun[],
): Promise<string | undefined> {
  for (const one of observed) {
    const leak = await leakIn(one, copy, ignored);
    if (leak) return `\`${one.run.command.line}\` ${leak}.`;
  }
  // Probed runners were traced above. Of the rest, every test command must prove that it uses the copy. If
  // there are no tests at all, any one command will do.
  const untraced = observed.filter(({ events }) => !events.some(({ type }) => type === "start"));
  const testing = untraced.filter(({ run }) => run.tests.length > 0 || RUNS_TESTS.test(run.command.line));
  if (testing.length === 0 && untraced.length < observed.length) return undefined;
  const usesCopy = corruptSources(site, copy, observed);
  const unproved: CommandRun[] = [];
  for (const one of testing.length > 0 ? testing : untraced) {
    if (!(await usesCopy(one))) unproved.push(one.run);
    else if (testing.length === 0) return undefined;
  }
  const [run] = unproved;
  if (!run) return undefined;
  return run.exitCode !== 0 && run.tests.length === 0
    ? `\`${run.command.line}\` fails whatever the copy's source files hold, so it may not use them. Fix that failure first: a tool or a plugin may be missing.`
    : `\`${run.command.line}\` ended the same way with the copy's source files spoiled, so it may not use them.`;
}

/** What a traced run used in place of the copy's code. */
export async function leakIn(
  { events }: ProbedRun,
  copy: Copy,
  ignored: Ignored,
): Promise<string | undefined> {
  const carried = new Set(
    ignored.carried.flatMap((path) => [path, formerPlace(path, ignored.formerFolders)]),
  );
  const outside = new Set<string>();
  for (const event of events) {
    if (event.type === "start" && relativeInside(copy.copy, event.folder ?? "") === undefined) {
      if (relativeInside(copy.workTree, event.folder ?? "") !== undefined)
        return "ran its tests in the real tree";
    }
    if (event.type !== "loaded" || relativeInside(PROBES, event.file)) continue;
    const copied = relativeInside(copy.copy, event.file);
    if (copied !== undefined && carried.has(copied) && isStaleBuild(copy, copied)) {
      return `loaded ${copied}, which was built from the real tree. Add the command that builds it and any others like it. Only if no change can affect it, list it in "keep"`;
    }
    const real =
      copied === undefined
        ? relativeInside(copy.workTree, event.file)
        : isUnchangedSinceLent(copy, copied) && copied;
    const isShared =
      real && (INSTALLED.test(real) || ignored.installed.some((path) => real.startsWith(`${path}/`)));
    if (real && !isShared) return `loaded ${real} from the real tree`;
    if (copied === undefined) outside.add(event.file);
  }
  return findShadowingCode([...outside], copy);
}

/**
 * Whether a file is build output copied from the work tree and not rebuilt. An ignored folder at a package's
 * root counts as a build. One deeper among the sources is a generated input.
 */
function isStaleBuild(copy: Copy, path: string): boolean {
  const { packages, files } = copy;
  let folder = posix.dirname(path);
  if (packages.has(folder)) return false;
  while (!packages.has(posix.dirname(folder))) folder = posix.dirname(folder);
  return hasWorkTreeMtime(copy, path) && !files.some((file) => file.path.startsWith(`${folder}/`));
}

/** Whether a file was copied in for an environment variable, and no command has rewritten it since. */
function isUnchangedSinceLent(copy: Copy, path: string): boolean {
  return (
    copy.lent.some((folder) => relativeInside(folder, path) !== undefined) && hasWorkTreeMtime(copy, path)
  );
}

function hasWorkTreeMtime({ workTree, copy }: Copy, path: string): boolean {
  const [real = 0, copied = 0] = [workTree, copy].map((root) => entryAt(join(root, path))?.mtimeMs);
  return Math.abs(real - copied) < 2;
}

/**
 * The source files to corrupt. Tests and scripts that a command names are spared: they may run from the copy
 * and still load the work tree's code.
 */
function sourcesOf(
  { files, packages }: Copy,
  { settings }: RunContext,
  observed: readonly ProbedRun[],
): Set<string> {
  const roleOf = rolesIn({ packages });
  const isCheck = settings.isTestOrSetting ?? ((path: string): boolean => roleOf(path) !== "source");
  const isNamed = (path: string): boolean =>
    observed.some(({ run }) => run.command.line.includes(posix.basename(path)));
  const plain = files.filter(({ mode }) => mode === MODES.file || mode === MODES.executable);
  return new Set(
    plain.map(({ path }) => path).filter((path) => isCode(path) && !isCheck(path) && !isNamed(path)),
  );
}

/**
 * Overwrites each source file with a syntax error that holds a random word, and returns a test of whether a
 * command uses them. A failure counts only if the command passed before, prints the word, or points at a
 * new place in one of the files, as Maven and tsc do without quoting the line.
 */
function corruptSources(
  site: RunContext,
  copy: Copy,
  observed: readonly ProbedRun[],
): (one: ProbedRun) => Promise<boolean> {
  const sources = sourcesOf(copy, site, observed);
  const word = `nodcheck_${randomBytes(8).toString("hex")}`;
  for (const path of sources) {
    const file = join(copy.copy, path);
    if (entryAt(file)?.isFile()) writeFileSync(file, `${word}\n#error ${word}\n) ${word}\n`);
  }
  const isSource = (file: string): boolean => sources.has(relativeInside(copy.copy, file) ?? "");
  return async ({ run, events }) => {
    // With no source files, a command can leak only by naming the work tree itself.
    if (sources.size === 0) return !run.command.line.includes(copy.workTree);
    if (events.some((event) => event.type === "loaded" && isSource(event.file))) return true;
    site.settings.onProgress?.(`Checking that \`${run.command.line}\` uses the copy`);
    const { exitCode, output } = (await runCommand(site, run.command)).run;
    if (output.includes(word) || (run.exitCode === 0 && exitCode !== 0)) return true;
    const known = new Set(run.output.match(EARLY_PLACE));
    const names = new Set([...sources].map((path) => posix.basename(path)));
    const places = [...output.matchAll(EARLY_PLACE)];
    return exitCode !== 0 && places.some(([place, name = ""]) => names.has(name) && !known.has(place));
  };
}
