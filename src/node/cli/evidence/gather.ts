import { statSync } from "node:fs";
import type { Role, UnreadableReason } from "../../../core/engine/inventory/roles.ts";
import type { Json, JsonObject } from "../../../core/lib/json.ts";
import { displayPath, MEBIBYTE } from "../../system/files.ts";
import type { Shell, ShellResult } from "../../system/shell.ts";
import { withProgress } from "../../system/terminal.ts";
import { hushedFailures } from "./hushed-failures.ts";
import { watchOutput, withOutputLocks } from "./outputs.ts";
import { fileValue, folderValue } from "./values.ts";

/** Documents, pictures and source code. Any other file that is missing may have been a failing report. */
const NO_REPORT =
  /\.(?:mdx?|markdown|rst|adoc|pdf|docx?|png|jpe?g|gif|svg|webp|mp4|css|[cm]?[jt]sx?|py|go|rs|java|rb)$|\b(?:README|LICEN[CS]E|CHANGELOG)$/i;

/** Where the value of one evidence key comes from. */
export type Origin =
  | { kind: "run"; line: string; folder: string }
  /** `path` may be a folder or a glob, which is `pattern` as it was typed in `folder`. */
  | { kind: "file"; path: string; pattern: string; folder: string }
  | { kind: "output"; path: string };

export interface Wanted {
  /** Literal values. One is ignored if its key also has an origin, even if that origin gives nothing. */
  given: JsonObject;
  origins: ReadonlyMap<string, Origin>;
  /** The keys that a change added to its base's. They are gathered last, so that they can't prepare the others. */
  addedKeys?: ReadonlySet<string>;
  roles: Readonly<Record<string, Role>>;
  timeoutMs: number;
  /** Where the files that the criteria name are looked for first. */
  folder: string;
}

export interface Gathered {
  values: Map<string, Json>;
  /** The keys that could not be read in full, so that a claim such as "tests pass" can't overlook them. */
  unreadable: Map<string, UnreadableReason>;
  /** Why anything was left out. */
  notes: string[];
  /** For each file that was left out, by key: why, and what to do. */
  leftOut: Map<string, string>;
  /** How each command ended, by key. */
  runs: Map<string, ShellResult & { command: string }>;
  /** The files that were read, as they are shown. */
  files: string[];
}

/** Runs the commands in order, and then reads the files: first for the base's keys, then for any added ones. */
export function gather(wanted: Wanted, shell?: Shell, signal?: AbortSignal): Promise<Gathered> {
  const { given, origins, addedKeys, timeoutMs } = wanted;
  const outputs = [...origins].flatMap(([key, origin]) =>
    origin.kind === "output" ? { key, ...origin } : [],
  );
  const values = new Map(Object.entries(given).filter(([key]) => !origins.has(key)));
  const gathered: Gathered = {
    values,
    unreadable: new Map(),
    notes: [],
    leftOut: new Map(),
    runs: new Map(),
    files: [],
  };
  return withOutputLocks(
    outputs.map(({ path }) => path),
    signal,
    async () => {
      const wasWritten = new Map<string, () => boolean>();
      for (const { key, path } of outputs) wasWritten.set(key, await watchOutput(path));
      const gatherAll = async (some: readonly [string, Origin][]): Promise<void> => {
        for (const [key, origin] of some) {
          if (origin.kind !== "run" || !shell) continue;
          const ran = await withProgress(origin.line, () => shell(origin.line, origin.folder, timeoutMs));
          await addRun(key, origin.line, ran, gathered);
        }
        for (const [key, origin] of some) {
          if (origin.kind === "file") await addFile(key, origin, gathered);
          if (origin.kind === "output")
            addOutput(key, origin.path, wasWritten.get(key)?.() === true, gathered);
        }
      };
      await gatherAll([...origins].filter(([key]) => !addedKeys?.has(key)));
      await gatherAll([...origins].filter(([key]) => addedKeys?.has(key)));
      return gathered;
    },
  );
}

/** A truncated log is never sent, since the missing part may hold a failure. */
async function addRun(key: string, command: string, ran: ShellResult, gathered: Gathered): Promise<void> {
  gathered.runs.set(key, { ...ran, command });
  const result = { command, exit_code: ran.exitCode, ...(!ran.isCut && { output: ran.output }) };
  gathered.values.set(key, { ...result, ...hushedFailures(ran) });
  if (!ran.isCut) return;
  const { MOST_OUTPUT_BYTES } = await import("../../system/shell.ts");
  gathered.unreadable.set(key, "too_long");
  gathered.notes.push(
    `\`${command}\` printed over ${MOST_OUTPUT_BYTES / MEBIBYTE} MiB, so only its exit code was kept.`,
  );
}

async function addFile(key: string, origin: Origin & { kind: "file" }, gathered: Gathered): Promise<void> {
  const { path, pattern, folder } = origin;
  if (isFile(path)) return addValue(key, fileValue(path), [path], gathered);
  const files = await (await import("./listing.ts")).filesLike(pattern, folder);
  if (files.size > 0) return addValue(key, folderValue(pattern, files), [...files.values()], gathered);
  const isFolder = /\*/.test(pattern) || statSync(path, { throwIfNoEntry: false }) !== undefined;
  leaveOut(key, path, isFolder ? "has no files" : "does not exist", gathered);
  if (!NO_REPORT.test(path)) gathered.unreadable.set(key, "absent");
}

function addOutput(key: string, path: string, wasWritten: boolean, gathered: Gathered): void {
  if (wasWritten) {
    const value = fileValue(path);
    addValue(key, value, [path], gathered);
    if (typeof value !== "string" && !NO_REPORT.test(path)) gathered.unreadable.set(key, "not_text");
    return;
  }
  const isThere = statSync(path, { throwIfNoEntry: false }) !== undefined;
  leaveOut(key, path, isThere ? "was not written by this run's commands" : "does not exist", gathered);
  gathered.unreadable.set(key, isThere ? "stale" : "absent");
}

function addValue(key: string, value: Json, paths: readonly string[], gathered: Gathered): void {
  gathered.values.set(key, value);
  for (const path of paths) gathered.files.push(displayPath(path));
}

/** A pipe, such as `<(git log)`, is read as a file is. */
function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
}

function leaveOut(key: string, path: string, why: string, { notes, leftOut }: Gathered): void {
  notes.push(`"${key}" was left out: ${displayPath(path)} ${why}.`);
  leftOut.set(key, `${displayPath(path)} ${why}. Have it written, or correct the path.`);
}
