import { splitWorkflow } from "../../../core/signing/ci.ts";
import type { Payload } from "../../../core/signing/payload.ts";
import { gitIdSchema } from "../../../core/signing/source.ts";
import { tryGit } from "../../repository/git/git.ts";
import { withoutRepository } from "./same-sender.ts";

/** A caution, if the repository here shows that the judged change wrote the workflow that vouches for it. */
export async function workflowEdits({ ci, source }: Payload, wanted: string): Promise<string[]> {
  const { file, ref } = splitWorkflow(wanted.replace(/^\.\//, ""));
  if (!ci || !source?.base || (ref === ci.workflow_commit && ref !== undefined)) return [];
  const path = `:(top,literal)${withoutRepository(ci, file)}`;
  // A reviewer seldom has a pull request's test merge, but its head holds the same edits.
  const commits = [ci.workflow_commit ?? ci.commit, ci.workflow_commit === ci.commit && source.head];
  for (const commit of commits.flatMap((id) => gitIdSchema.safeParse(id).data ?? [])) {
    const args = ["diff", "--name-only", `${source.base}...${commit}`, "--", path];
    const { stdout } = await tryGit({ root: "." }, args, { variables: { GIT_LITERAL_PATHSPECS: "0" } });
    if (stdout.length > 0) return ["The change adds or edits that workflow, and so chose what the job did."];
  }
  return [];
}
