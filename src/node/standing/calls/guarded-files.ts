import { existsSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import picomatch from "picomatch";
import { HOOK_SETTINGS_PATH, SETTINGS_FOLDER } from "../../hosts/adapters/claude.ts";
import { entryAt, filesUnder } from "../../system/files.ts";
import { configFolder, stateFolder } from "../../system/folders.ts";
import { criteriaFilesOf } from "../criteria-files.ts";
import { ledgerPath } from "../ledger/file.ts";
import { expandHome, isWithin, realPath } from "../paths.ts";
import { settingsPath } from "../settings.ts";

/** Paths that are guarded in any folder. The host's settings are included because they enable the hook. */
const GUARDED_ENDINGS = [/(?:^|[\\/])nodcheck(?:\.json|[\\/]standing\.\w+)$/i, HOOK_SETTINGS_PATH];
const LONGEST_PATH = 4_096;

/** A `criteria_file` that is a glob. It names files that are not there yet, too. */
interface CriteriaGlob {
  folder: string;
  depth?: number;
  isNamed(path: string): boolean;
}

/** The files that decide what an agent may do and when it is done. Letter case is ignored, as on macOS. */
export class GuardedFiles {
  readonly #paths: string[];
  readonly #existing: string[];
  readonly #globs: CriteriaGlob[];

  /** `projects` are the folders in which a `Stop` check may look for nodcheck.json. */
  constructor(projects: readonly string[]) {
    const own = [configFolder(), stateFolder(), settingsPath(), ledgerPath()];
    const named = [...new Set(projects)].flatMap((project) =>
      criteriaFilesOf(project).map((path) => ({ path, glob: globOf(path, project) })),
    );
    this.#globs = named.flatMap(({ glob }) => glob ?? []);
    const paths = [...own, ...named.map(({ path }) => path), ...this.#globs.flatMap(filesMatching)];
    this.#paths = [...new Set(paths.flatMap((path) => [path, realPath(path, "")]))];
    this.#existing = this.#paths.filter(existsSync);
  }

  /** Whether writing to `path` changes a guarded file, directly or through a link or wildcard. */
  isChangedBy(path: string, cwd: string): boolean {
    if (path.length > LONGEST_PATH) return false;
    const real = realPath(expandHome(path), cwd);
    return (
      GUARDED_ENDINGS.some((ending) => ending.test(path) || ending.test(real)) ||
      this.#paths.some((guarded) => isWithin(guarded.toLowerCase(), real.toLowerCase())) ||
      this.#globs.some(({ isNamed }) => isNamed(real)) ||
      this.#isHardLink(real) ||
      (/[*?[]/.test(path) && this.#matching(real).some((depth) => depth <= 0))
    );
  }

  /** Whether `path` is or contains a guarded file, so that removing or moving it affects that file. */
  liesUnder(path: string, cwd: string): boolean {
    return path.length <= LONGEST_PATH && this.#matching(realPath(expandHome(path), cwd)).length > 0;
  }

  /** Whether a file name pattern, as `find -name` takes, matches a guarded file. */
  hasNameLike(pattern: string): boolean {
    return this.#existing.some((guarded) => matchesWildcard(pattern, basename(guarded)));
  }

  /** The words of a script or other text that may be paths to guarded files. */
  mentionsIn(text: string): string[] {
    const names = ["nodcheck", SETTINGS_FOLDER, ...this.#paths.map((path) => basename(path).toLowerCase())];
    return [...new Set(text.split(/[\s'"`=,;:|&<>()[\]{}]+/))].filter((piece) =>
      names.some((name) => piece.toLowerCase().includes(name)),
    );
  }

  /**
   * For each guarded file at or under a match of `pattern`, its depth below that match (0 for the file
   * itself).
   */
  #matching(pattern: string): number[] {
    const parts = pattern.split(sep).filter(Boolean);
    return this.#existing
      .map((guarded) => guarded.split(sep).filter(Boolean))
      .filter(
        (names) =>
          parts.length <= names.length && parts.every((part, at) => matchesWildcard(part, names[at] ?? "")),
      )
      .map((names) => names.length - parts.length);
  }

  #isHardLink(path: string): boolean {
    const entry = entryAt(path);
    if (!entry?.isFile() || entry.nlink < 2) return false;
    return this.#existing.map(entryAt).some((other) => other?.ino === entry.ino && other.dev === entry.dev);
  }
}

/** Undefined if `path` is a literal path and not a glob. */
function globOf(path: string, project: string): CriteriaGlob | undefined {
  const top = realPath(project, "");
  const fromFolder = (folder: string, file: string): string => relative(folder, file).replaceAll(sep, "/");
  const { base, glob } = picomatch.scan(fromFolder(top, path));
  if (!glob || existsSync(path)) return undefined;
  const [folder, isMatch] = [join(top, base), picomatch(glob, { dot: true, nocase: true })];
  return {
    folder,
    depth: glob.includes("**") ? undefined : glob.split("/").length,
    isNamed: (file) => isWithin(folder, file) && isMatch(fromFolder(folder, file)),
  };
}

function filesMatching({ folder, depth, isNamed }: CriteriaGlob): string[] {
  return filesUnder(folder, depth).filter(isNamed);
}

/** Shell wildcards, erring towards a match: a bracket stands for any one character. */
function matchesWildcard(pattern: string, name: string): boolean {
  if (!/[*?[]/.test(pattern)) return pattern.toLowerCase() === name.toLowerCase();
  const [first, ...runs] = pattern
    .replace(/\[[^[\]]+\]/g, "?")
    .split(/\*+/)
    .map((run) => run.replace(/[^\w?]/g, "\\$&").replaceAll("?", "."));
  const last = runs.pop();
  // A lookahead with a backreference acts as an atomic group, which prevents exponential backtracking.
  const middle = runs.map((run, at) => `(?=(.*?${run}))(?:\\${at + 1})`).join("");
  const source = last === undefined ? first : `${first}${middle}.*${last}`;
  return pattern === name || new RegExp(`^${source}$`, "i").test(name);
}
