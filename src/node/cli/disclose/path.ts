import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Repository } from "../../repository/git/repository.ts";

/** Where this work tree's disclosures are kept. It stands apart so that a quick hook can ask without loading zod. */
export function disclosuresPath({ stateFolder, gitFolder }: Repository): string {
  const workTree = createHash("sha256").update(gitFolder).digest("hex").slice(0, 16);
  return join(stateFolder, "disclosures", `${workTree}.json`);
}
