import * as z from "zod";
import { numeric } from "../../lib/fields.ts";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind, negateField, pathField } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const coverageMin = defineKind({
  schema: z.strictObject({
    type: z.literal("coverage_min"),
    path: pathField,
    min: numeric(z.number().min(0).max(100)),
    negate: negateField,
  }),
  metWhen: notBuilt,
  example: { check: { type: "coverage_min" } },

  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
