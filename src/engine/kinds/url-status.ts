import * as z from "zod";
import { numeric } from "../../lib/fields.ts";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind, negateField } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const urlStatus = defineKind({
  schema: z.strictObject({
    type: z.literal("url_status"),
    url: z.string(),
    expect: z.union([numeric(z.int()), z.string(), z.array(numeric(z.int()))]).default(200),
    final_url: z.string().optional(),
    max_ms: numeric(z.number()).optional(),
    render: z.boolean().optional(),
    negate: negateField,
  }),
  metWhen: notBuilt,
  example: { check: { type: "url_status" } },
  request: ({ url }) => ({ url }),
  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
