import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Repository } from "../../repository/git/repository.ts";
import { Failure } from "../../system/failure.ts";
import { readJson, writeAtomically } from "../../system/files.ts";
import { disclosuresPath } from "./path.ts";

const keptSchema = z.object({
  version: z.literal(1),
  disclosures: z.array(z.object({ file: z.string(), reason: z.string(), blob: z.string().nullable() })),
  /**
   * The files that the last check found deleted. Git's history may lack them, since a hook's base includes
   * uncommitted files.
   */
  deleted: z.array(z.string()).default([]),
});

type Kept = z.output<typeof keptSchema>;

/** `blob` is the id of the file's content when it was disclosed, or null if it was deleted. */
export type KeptDisclosure = Kept["disclosures"][number];

/** What `nodcheck disclose` was told in this work tree. */
export function readDisclosures(repository: Repository): Kept {
  const path = disclosuresPath(repository);
  if (!existsSync(path)) return { version: 1, disclosures: [], deleted: [] };
  const kept = keptSchema.safeParse(readJson(path)).data;
  if (kept) return kept;
  throw new Failure(`${path} is damaged, or from a newer nodcheck. Remove it, and disclose again.`);
}

/** Stores disclosures, replacing any earlier ones for the same files. */
export function saveDisclosures(repository: Repository, added: readonly KeptDisclosure[]): void {
  const kept = readDisclosures(repository);
  const byFile = new Map([...kept.disclosures, ...added].map((disclosure) => [disclosure.file, disclosure]));
  write(repository, { ...kept, disclosures: [...byFile.values()] });
}

export function keepDeleted(repository: Repository, deleted: string[]): void {
  const kept = readDisclosures(repository);
  if (deleted.length > 0 && !isDeepStrictEqual(deleted, kept.deleted))
    write(repository, { ...kept, deleted });
}

function write(repository: Repository, kept: Kept): void {
  writeAtomically(disclosuresPath(repository), `${JSON.stringify(kept, null, 2)}\n`);
}
