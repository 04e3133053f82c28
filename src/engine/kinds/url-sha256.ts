import * as z from "zod";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind, negateField, sha256Field } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const urlSha256 = defineKind({
  schema: z.strictObject({
    type: z.literal("url_sha256"),
    url: z.string(),
    sha256: sha256Field,
    negate: negateField,
  }),
  metWhen: notBuilt,
  example: { check: { type: "url_sha256" } },
  request: ({ url }) => ({ url }),
  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
