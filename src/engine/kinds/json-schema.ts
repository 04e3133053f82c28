import * as z from "zod";
import { jsonValue } from "../../lib/fields.ts";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind, negateField, pathField } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const jsonSchema = defineKind({
  schema: z.strictObject({
    type: z.literal("json_schema"),
    path: pathField,
    schema: jsonValue,
    negate: negateField,
  }),
  metWhen: notBuilt,
  example: { check: { type: "json_schema" } },

  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
