import * as z from "zod";
import { problem } from "../codes/validate.ts";

const hex = (shape: RegExp, en: string, zh: string): z.ZodString =>
  z.string().refine((digits) => shape.test(digits), problem(en, zh));

export const gitIdSchema = hex(
  /^(?:[\da-f]{40}|[\da-f]{64})$/,
  "must be a whole git id in lower case, as git rev-parse prints.",
  "必须是完整的小写 git id，即 git rev-parse 的输出。",
);
const digestSchema = hex(
  /^[\da-f]{64}$/,
  "must be 64 hex digits in lower case.",
  "必须是 64 位小写十六进制数字。",
);

/** The code that was judged. The service can't see it, so this is signed as the sender's word. */
export const sourceSchema = z.object({
  commit: gitIdSchema.describe("HEAD."),
  tree: gitIdSchema.describe("The tree that was judged."),
  base: gitIdSchema.optional().describe("What it was compared with."),
  dirty: z.boolean().describe("The tree is not the commit's."),
  sparse: z.literal(true).optional().describe("The commands ran in a sparse checkout of the tree."),
  differing: z
    .int()
    .min(1)
    .optional()
    .describe("How many files that the check used are not as the tree has them."),
  head: gitIdSchema.optional().describe("The pull request's head, where commit is its test merge."),
  config_sha256: digestSchema.optional().describe("Of the nodcheck.json that gave every command."),
  folder_sha256: digestSchema
    .optional()
    .describe("Of that file's folder, unless it is the repository's top."),
  manual: z.int().min(0).optional().describe("How many criteria were left to a person."),
});
export type CodeSource = z.output<typeof sourceSchema>;
