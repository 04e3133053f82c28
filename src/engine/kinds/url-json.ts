import * as z from "zod";
import { jsonValue } from "../../lib/fields.ts";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind, negateField, pathField } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const urlJson = defineKind({
  schema: z.strictObject({
    type: z.literal("url_json"),
    url: z.string(),
    path: pathField,
    equals: jsonValue.optional(),
    negate: negateField,
  }),
  metWhen: notBuilt,
  example: { check: { type: "url_json" } },
  request: ({ url }) => ({ url }),
  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
