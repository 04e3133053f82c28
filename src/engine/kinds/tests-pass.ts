import * as z from "zod";
import { numeric } from "../../lib/fields.ts";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind, pathField } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const testsPass = defineKind({
  schema: z.strictObject({
    type: z.literal("tests_pass"),
    path: pathField,
    min: numeric(z.int().min(1)).default(1),
    max_skipped: numeric(z.int().min(0)).optional(),
    name: z.string().min(1).optional(),
  }),
  metWhen: notBuilt,
  example: { check: { type: "tests_pass" } },

  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
