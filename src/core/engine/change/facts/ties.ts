import * as z from "zod";
import { testStatus } from "../test-groups.ts";

const tiedTest = z.lazy(() =>
  z.strictObject({
    name: z.string(),
    file: z.string().optional(),
    line: z.int().optional(),
    status: z
      .enum(["passed", "failed", "skipped", "absent"])
      .describe("absent: a binding names it or it cites the criterion, but it didn't run."),
    message: z.string().optional(),
    stood: z.literal(true).optional().describe("At the base it was tied to the same words, and not broken."),
    without_change: testStatus.optional().describe("How it ends on the base's code."),
    runs_added_line: z.boolean().optional().describe("Beyond loading. Absent where that can't be seen."),
  }),
);

export const ties = z.lazy(() =>
  z
    .record(
      z.string(),
      z.strictObject({
        tests: z.array(tiedTest),
        bind: z
          .tuple([z.string(), z.string()])
          .optional()
          .describe("The file and id that `nodcheck bind` takes."),
        cite: z.string().optional().describe("What a test's name must hold."),
        lacks: z.string().optional().describe("The evidence key that its own words would be judged by."),
        stale: z
          .strictObject({ file: z.string(), line: z.int() })
          .optional()
          .describe("Where it has a binding that was made for other words."),
        manual: z.string().optional().describe("The reason in a binding to `manual` that the change made."),
        pending: z.literal(true).optional().describe("It was never proved, and may wait."),
        not_isolated: z.string().optional().describe("Why the run of the base's code can't be trusted."),
      }),
    )
    .describe("For each `tied_tests` check, by its `id`, the tests that are tied to the criterion."),
);

export const newBindings = z.lazy(() =>
  z
    .array(z.int())
    .describe("The positions, from 1, of the criteria whose check is a binding that the change made."),
);

export type Tie = z.output<typeof ties>[string];
export type TiedTest = z.output<typeof tiedTest>;
