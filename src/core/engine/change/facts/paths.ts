import * as z from "zod";

export const paths = z.lazy(() =>
  z
    .strictObject({
      added: z.array(z.string()),
      modified: z.array(z.string()),
      deleted: z.array(z.string()),
      mode_only: z
        .array(z.string())
        .optional()
        .describe("The modified files whose content is the same, but for blank lines and line ends."),
      absent: z.array(z.string()).optional().describe("The plain paths of the checks that the base lacks."),
    })
    .describe("The changed files. A renamed one is deleted and added."),
);
