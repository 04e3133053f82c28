import * as z from "zod";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind, negateField } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const urlHeader = defineKind({
  schema: z.strictObject({
    type: z.literal("url_header"),
    url: z.string(),
    name: z.string().min(1),
    contains: z.string().min(1).optional(),
    negate: negateField,
  }),
  metWhen: notBuilt,
  example: { check: { type: "url_header" } },
  request: ({ url }) => ({ url }),
  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
