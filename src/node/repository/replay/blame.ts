import { posix } from "node:path";
import type { ClassifiedChange, ClassifiedFile } from "./classified-change.ts";
import type { TestOutcome } from "./outcomes.ts";
import { NOT_READ_BY_CHECKS, type PutBack } from "./put-back.ts";

/** Which changed files to name for a finding, so that a disclosure covers it. */
export class Blame {
  /** The tests and settings that the replay restored. New test files count only if there is nothing else. */
  readonly checks: string[];
  /** The changed files that are neither tests nor docs. */
  readonly code: string[];
  /** The settings and manifests among `checks`. */
  readonly settings: string[];
  readonly #own = new Map<string, string[]>();
  readonly #shared: string[];

  constructor(change: ClassifiedChange, putBacks: readonly PutBack[], testsToday: readonly TestOutcome[]) {
    const testFiles = new Set([...change.testFiles, ...testsToday.map(({ file }) => file)]);
    const files = putBacks.map(({ file }) => file);
    const holdsTests = ({ path, before }: ClassifiedFile): boolean => testFiles.has(before?.path ?? path);
    const old = files.filter((file) => file.before || !holdsTests(file));
    this.checks = pathsOf(old.length > 0 ? old : files);
    this.settings = pathsOf(files.filter(({ role }) => role === "setting" || role === "manifest"));
    this.code = pathsOf(
      change.files.filter(
        ({ role, path }) => role !== "docs" && role !== "test" && !NOT_READ_BY_CHECKS.test(path),
      ),
    );
    this.#shared = pathsOf(files.filter((file) => !holdsTests(file) && !isSnapshot(file.path)));
    for (const { path, before } of files) {
      const name = posix.basename(before?.path ?? path);
      const owners = isSnapshot(path) ? [name.replace(/\.snap$/, "")] : [path, before?.path ?? path];
      for (const owner of new Set(owners)) this.#own.set(owner, [...(this.#own.get(owner) ?? []), path]);
    }
  }

  /** The files to name when edits to tests or settings hid this test or made it pass, most specific first. */
  forEdits({ file = "" }: TestOutcome): string[] {
    const own = [...(this.#own.get(file) ?? []), ...(this.#own.get(posix.basename(file)) ?? [])];
    return [own, this.#shared, this.checks].find((files) => files.length > 0) ?? this.code;
  }

  /** A formatter's new setting rewrites every test file, but only those that the old linter names are at fault. */
  forLinter(output: string): string[] {
    if (this.settings.length === 0) return this.all;
    return this.checks.filter(
      (path) => this.settings.includes(path) || output.includes(posix.basename(path)),
    );
  }

  /** For a finding about the run as a whole. */
  get all(): string[] {
    return this.checks.length > 0 ? this.checks : this.code;
  }
}

function isSnapshot(path: string): boolean {
  return /\.\w+\.snap$/.test(path);
}

function pathsOf(files: readonly ClassifiedFile[]): string[] {
  return files.map(({ path }) => path);
}
