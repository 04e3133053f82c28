import type { ChangedFile } from "../../../repository/git/diff.ts";
import { readBlobs, type TreeFile } from "../../../repository/git/trees.ts";
import type { ChangedFiles } from "../markers.ts";

/** Reads both sides of these files. A side that is absent is empty. */
export async function textsOf(
  known: Pick<ChangedFiles, "repository">,
  files: readonly ChangedFile[],
): Promise<(file: TreeFile | undefined) => string> {
  const blobs = await blobsOf(known, files);
  return (file) => blobs.get(file?.id ?? "")?.toString() ?? "";
}

/** The bytes of both sides of these files, by id. */
export function blobsOf(
  { repository }: Pick<ChangedFiles, "repository">,
  files: readonly ChangedFile[],
): Promise<Map<string, Buffer>> {
  const ids = files.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat());
  return readBlobs(repository, ids);
}
