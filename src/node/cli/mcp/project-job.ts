import { dirname, resolve } from "node:path";
import * as z from "zod";
import type { Json } from "../../../core/lib/json.ts";
import type { Job } from "../check/job.ts";
import { referenceFor } from "../check/job-from.ts";
import { readJob } from "../check/read-job.ts";
import { filesIn } from "../criteria/files.ts";
import { readSource } from "../criteria/source.ts";
import { fromList, type SourcedCriterion } from "../criteria/written.ts";

export const extraCriteriaSchema = z.strictObject({
  criteria: z
    .union([z.array(z.custom<Json>()), z.string()])
    .optional()
    .describe('More criteria, such as "README.md mentions Install".'),
  criteria_file: z.string().min(1).optional().describe("A file of more criteria, such as PRD.md#Acceptance."),
});

/** The project's own nodcheck.json, and the model's criteria after its own. The model adds no command or evidence. */
export async function projectJob({
  criteria = [],
  criteria_file,
}: z.output<typeof extraCriteriaSchema>): Promise<Job> {
  const source = referenceFor({}) as string;
  const fromFile = criteria_file
    ? (await readSource(resolve(criteria_file), filesIn(dirname(source)))).criteria
    : [];
  const typed: SourcedCriterion[] =
    typeof criteria === "string"
      ? fromList(criteria, "criteria")
      : criteria.map((criterion) => ({ criterion }));
  return readJob({ source, extra: [...fromFile, ...typed], offline: true });
}
