import { isDeepStrictEqual } from "node:util";
import { discloseCommand } from "../../../core/engine/change/disclosure.ts";
import { stringifyJson } from "../../../core/lib/json.ts";
import { shellWord } from "../../../core/lib/shell.ts";
import { cut, joinTexts, type Text, text } from "../../../core/lib/text.ts";
import { Failure } from "../../system/failure.ts";
import { alterations, withAdditions } from "../criteria/additions.ts";
import type { Config } from "../criteria/config.ts";
import { type Files, ON_DISK } from "../criteria/files.ts";
import { readSource, type Source } from "../criteria/source.ts";
import type { SourcedCriterion } from "../criteria/written.ts";
import { filesAtBase } from "./base-files.ts";
import type { Comparison } from "./comparison.ts";

const MOST_NAMED = 5;

export interface GuardedCriteria {
  /** The criteria and settings that the check uses. */
  source: Source;
  /** The same, without what the change added. */
  held: Source;
  /** The disclosed files whose altered version is in use, from the top of the repository. */
  altered: string[];
  /** Says which of the change's edits have no effect. */
  notes: Text[];
}

/** A change may add to the criteria that judge it. Its other edits to them count only once they are disclosed. */
export async function guardCriteria(
  reference: string,
  comparison: Comparison,
  disclosed: readonly string[],
): Promise<GuardedCriteria> {
  const [baseFiles, heldFiles] = [filesAtBase(comparison), filesAtBase(comparison, disclosed)];
  const [base, held, today] = await Promise.all([
    tryToRead(reference, baseFiles),
    tryToRead(reference, heldFiles),
    tryToRead(reference, ON_DISK),
  ]);
  const undisclosed = [...heldFiles.touched];
  if (held instanceof Failure) throw undisclosed.length > 0 ? unreadableAtBase(held, undisclosed) : held;
  const overruled = editsBetween(held, today);
  const isAltered = editsBetween(base, held).length > 0;
  return {
    source: today instanceof Failure ? held : withAdditions(held, today),
    held: isAltered || base instanceof Failure ? held : base,
    altered: isAltered ? [...baseFiles.touched].filter((file) => disclosed.includes(file)) : [],
    notes: overruled.length > 0 ? [ignoredEditsNote(undisclosed, overruled)] : [],
  };
}

/**
 * With no base named, a check uses today's criteria and notes how they differ from the base's. The exception
 * is `paths`, which could reclassify an edited test as source so that the replay never restores it. So the
 * base's `paths` applies until the edit is disclosed.
 */
export async function guardPaths(
  reference: string,
  comparison: Comparison,
  disclosed: readonly string[],
  base: Source,
  today: Source,
): Promise<Pick<Config, "paths"> & Pick<GuardedCriteria, "altered" | "notes">> {
  const { paths } = today.config;
  const edits = editsBetween(base, { ...today, config: { ...today.config, paths: base.config.paths } });
  const notes = edits.length > 0 ? [editedCriteriaNote(comparison.base.name, edits)] : [];
  if (isDeepStrictEqual(paths, base.config.paths)) return { paths, altered: [], notes };
  const heldFiles = filesAtBase(comparison, disclosed);
  const held = await tryToRead(reference, heldFiles);
  if (!(held instanceof Failure) && isDeepStrictEqual(paths, held.config.paths)) {
    return { paths, altered: (await guardCriteria(reference, comparison, disclosed)).altered, notes };
  }
  return {
    paths: base.config.paths,
    altered: [],
    notes: [...notes, ignoredPathsNote([...heldFiles.touched])],
  };
}

export async function tryToRead(reference: string, files: Files): Promise<Source | Failure> {
  try {
    return await readSource(reference, files);
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

function editsBetween(earlier: Source | Failure, later: Source | Failure): Text[] {
  if (earlier instanceof Failure || later instanceof Failure) {
    return [text("it is gone or can't be read", "文件已删除或无法读取")];
  }
  const { criteria, fields } = alterations(earlier, later);
  return [
    ...criteria.map(describeLostCriterion),
    ...fields.map((field) => text(`"${field}" differs`, `"${field}" 不同`)),
  ];
}

function describeLostCriterion({ criterion, inSpec }: SourcedCriterion): Text {
  const words = cut(stringifyJson(inSpec?.item.text ?? criterion), 80);
  return text(`${words} is gone or reworded`, `删去或改写了 ${words}`);
}

function listOf(edits: readonly Text[]): Text {
  const more = edits.length > MOST_NAMED ? [text("…", "…")] : [];
  return joinTexts([...edits.slice(0, MOST_NAMED), ...more], text("; ", "；"));
}

function editedCriteriaNote(base: string, edits: readonly Text[]): Text {
  const named = listOf(edits);
  return text(
    `The change edits the criteria that judge it: ${named.en}. To go by the base's: nodcheck check --base ${shellWord(base)}`,
    `此改动修改了评判它的标准：${named.zh}。如要以基线中的为准：nodcheck check --base ${shellWord(base)}`,
  );
}

function ignoredPathsNote(files: readonly string[]): Text {
  const command = discloseCommand(files);
  return text(
    `The change edits "paths", and the base's holds. If the task calls for the edit: ${command}`,
    `此改动修改了 "paths"，以基线中的为准。如果任务本就要求如此：${command}`,
  );
}

function ignoredEditsNote(files: readonly string[], edits: readonly Text[]): Text {
  const named = listOf(edits);
  const command = discloseCommand(files);
  return text(
    `The base's version of ${files.join(", ")} holds. These edits have no effect: ${named.en}. If the task calls for them: ${command}`,
    `以基线中的 ${files.join("、")} 为准，以下修改不生效：${named.zh}。如果任务本就要求如此：${command}`,
  );
}

function unreadableAtBase({ message }: Failure, files: readonly string[]): Failure {
  return new Failure(`At the base, ${message} To go by today's version: ${discloseCommand(files)}`);
}
