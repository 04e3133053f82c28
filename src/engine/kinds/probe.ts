import * as z from "zod";
import { text } from "../../lib/text.ts";
import { couldNotRun } from "../finding.ts";
import { defineKind } from "./kind.ts";

const notBuilt = text("This kind is not built yet.", "此类检查尚未实现。");

export const probe = defineKind({
  schema: z.strictObject({ type: z.literal("probe"), url: z.string(), kind: z.string() }),
  metWhen: notBuilt,
  example: { check: { type: "probe" } },
  request: ({ url }) => ({ url }),
  judge: () => couldNotRun({ code: "unverifiable", missing: notBuilt }),
  claim: () => notBuilt,
});
