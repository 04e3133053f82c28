import * as z from "zod";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind, negateField } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const urlContains = defineKind({
  schema: z.strictObject({
    type: z.literal("url_contains"),
    url: z.string(),
    contains: z.string().min(1),
    ignore_case: z.boolean().optional(),
    render: z.boolean().optional(),
    negate: negateField,
  }),
  metWhen: notBuilt,
  example: { check: { type: "url_contains" } },
  request: ({ url }) => ({ url }),
  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
