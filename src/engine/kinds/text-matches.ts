import * as z from "zod";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind, negateField, pathField } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const textMatches = defineKind({
  schema: z.strictObject({
    type: z.literal("text_matches"),
    path: pathField,
    pattern: z.string().min(1),
    ignore_case: z.boolean().optional(),
    negate: negateField,
  }),
  metWhen: notBuilt,
  example: { check: { type: "text_matches" } },

  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
