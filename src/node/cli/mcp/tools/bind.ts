import { resolve } from "node:path";
import * as z from "zod";
import { foldersToTop } from "../../criteria/locate.ts";
import { bind } from "../../specs/bind.ts";
import { defineTool } from "../tool.ts";

const ADVICE = "Bound. This is no proof yet: run check.";

export const bindTool = defineTool({
  name: "bind",
  description:
    "Tie a spec's criterion to the tests that prove it, by their whole names. One must fail without your change. Or give a check sentence, or a reason for manual review: those need a person.",
  input: z.strictObject({
    file: z.string(),
    id: z.string(),
    tests: z.array(z.string()).optional(),
    check: z.string().optional(),
    manual: z.string().optional(),
  }),
  async run(input) {
    // Unresolved, "-" would be standard input, which here carries the protocol.
    const bound = await bind({ ...input, file: resolve(input.file) }, foldersToTop(".").at(-1));
    const lines = [ADVICE, `${bound.id}: ${bound.text}`, bound.warning ?? []].flat();
    return { text: lines.join("\n"), data: { ...bound, next: ADVICE } };
  },
});
