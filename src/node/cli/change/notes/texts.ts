import type { ChangedFile } from "../../../repository/git/diff.ts";
import { readBlobs, type TreeFile } from "../../../repository/git/trees.ts";
import type { ChangedFiles } from "../markers.ts";

/** Reads both sides of these files. A side that is absent is empty. */
export async function textsOf(
  { repository }: Pick<ChangedFiles, "repository">,
  files: readonly ChangedFile[],
): Promise<(file: TreeFile | undefined) => string> {
  const ids = files.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat());
  const blobs = await readBlobs(repository, ids);
  return (file) => blobs.get(file?.id ?? "")?.toString() ?? "";
}
