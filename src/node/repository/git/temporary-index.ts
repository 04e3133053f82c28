import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "./repository.ts";

/**
 * Calls `work` with the repository pointed at an empty temporary index, so that the user's is never written.
 */
export async function withTemporaryIndex<Result>(
  repository: Repository,
  work: (indexed: Repository, path: string) => Promise<Result>,
): Promise<Result> {
  const path = join(repository.objectFolder, `index-${randomUUID()}`);
  const gitVariables = { ...repository.gitVariables, GIT_INDEX_FILE: path };
  try {
    return await work({ ...repository, gitVariables }, path);
  } finally {
    rmSync(path, { force: true });
  }
}
