import * as z from "zod";
import { Refusal } from "../../../core/codes/refusal.ts";
import { invalid, problem } from "../../../core/codes/validate.ts";
import { creditsField, fromCredits } from "../../../core/lib/credits.ts";
import { jsonValue, optionalWord } from "../../../core/lib/fields.ts";
import type { Json } from "../../../core/lib/json.ts";
import { text } from "../../../core/lib/text.ts";
import { DAY, isoInstant } from "../../../core/lib/time.ts";
import type { Context } from "../../platform/context.ts";
import { visionModel } from "../../platform/vision.ts";
import { LANGUAGES } from "./board.ts";
import { readBountyCriteria, type SplitCriteria } from "./criteria.ts";
import { limitSize } from "./sandbox.ts";
import type { TestSuite } from "./sanity.ts";

const DEFAULT_DAYS = 7;
const MOST_DAYS = 30;

const zonedTime = z.iso
  .datetime({ offset: true })
  .or(z.iso.datetime({ offset: true, precision: z.TimePrecision.Minute }));
const instantField = z
  .string()
  .trim()
  .toUpperCase()
  .refine(
    (time) => zonedTime.safeParse(time.replace(" ", "T")).success,
    problem(
      "must be a time with its zone, such as 2030-01-31T12:00:00Z.",
      "必须是带时区的时间，如 2030-01-31T12:00:00Z。",
    ),
  );

export const newBountySchema = z.strictObject({
  title: z.string().trim().min(1).max(200),
  description: z.string().trim().min(1).max(10_000),
  reward: creditsField,
  locked_until: instantField.nullish().describe("ISO time before which you can't cancel."),
  expires_at: instantField
    .nullish()
    .describe(`ISO time; ${DEFAULT_DAYS} days by default, ${MOST_DAYS} at most.`),
  criteria: jsonValue
    .optional()
    .meta({ type: ["array", "string"], items: {} })
    .describe('As in a check, in place of tests. One must fetch a URL or have "hidden": true.'),
  language: optionalWord(LANGUAGES),
  test_code: z
    .string()
    .optional()
    .describe("Hidden. unittest importing `solution`, or node:test importing ./solution.js."),
  template_code: z.string().optional().describe("Shown; must fail the tests."),
  reference_code: z.string().optional().describe("Hidden; must pass the tests."),
  runner: optionalWord(["vlm_judgment"] as const).describe("A vision model's opinion of a PNG decides."),
  evaluation_spec: z
    .string()
    .trim()
    .min(1)
    .max(4_000)
    .optional()
    .describe("Shown; what the model is to look for."),
});
export type NewBounty = z.output<typeof newBountySchema>;

/** A bounty that is well formed, with amounts and times as they are stored. */
export type Terms = Pick<NewBounty, "title" | "description" | "reward"> & {
  lockedUntil: number | null;
  expiresAt: number;
} & Judging;

/** How submissions are judged. Exactly one field is set. */
interface Judging {
  criteria?: SplitCriteria;
  suite?: TestSuite;
  spec?: string;
}

export function readTerms(context: Context, bounty: NewBounty): Terms {
  const { title, description, reward, locked_until, expires_at, criteria, runner, evaluation_spec, ...code } =
    bounty;
  return {
    title: title.toWellFormed(),
    description: description.toWellFormed(),
    reward: fromCredits(reward),
    lockedUntil: locked_until ? Date.parse(locked_until) : null,
    expiresAt: readExpiry(context, expires_at),
    ...(runner || evaluation_spec ? readSpec(context, bounty) : readJudging(criteria, code)),
  };
}

function readExpiry({ now }: Context, written: NewBounty["expires_at"]): number {
  const usual = now + DEFAULT_DAYS * DAY;
  const time = written ? Date.parse(written) : usual;
  if (time > now && time <= now + MOST_DAYS * DAY) return time;
  throw invalid(
    { code: "invalid_request", path: "expires_at", example: { expires_at: isoInstant(usual) } },
    text(`must be within the next ${MOST_DAYS} days.`, `必须在未来 ${MOST_DAYS} 天之内。`),
  );
}

function readSpec(
  context: Context,
  { runner, evaluation_spec, criteria, language, test_code, template_code, reference_code }: NewBounty,
): Judging {
  if (!runner || !evaluation_spec)
    throw invalid({ code: "invalid_request", path: runner ? "evaluation_spec" : "runner" }, NEEDED_FOR_MODEL);
  if ((criteria ?? language ?? test_code ?? template_code ?? reference_code) !== undefined)
    throw invalid({ code: "invalid_request", path: "" }, ONE_WAY);
  if (!visionModel(context)) throw new Refusal("vision_unavailable", { message: NO_MODEL });
  return { spec: evaluation_spec.toWellFormed() };
}

type Code = Pick<NewBounty, "language" | "test_code" | "template_code" | "reference_code">;

function readJudging(criteria: Json | undefined, code: Code): Judging {
  const hasCode = Object.values(code).some((value) => value !== undefined);
  if (hasCode === (criteria !== undefined)) throw invalid({ code: "invalid_request", path: "" }, ONE_WAY);
  if (criteria !== undefined) return { criteria: readBountyCriteria(criteria) };

  const { language, ...sources } = code;
  const { test_code: tests, template_code: template, reference_code: reference } = sources;
  if (!language || tests === undefined) {
    throw invalid({ code: "invalid_request", path: language ? "test_code" : "language" }, NEEDED_FOR_TESTS);
  }
  for (const [path, source] of Object.entries(sources)) limitSize(path, source ?? "");
  return { suite: { language, tests, template, reference: reference?.trim() ? reference : undefined } };
}

const ONE_WAY = text(
  "must have one way to judge: either `criteria`, or `language` and `test_code`, or `runner` and `evaluation_spec`.",
  "必须只含一种判定方式：`criteria`，或者 `language` 加 `test_code`，或者 `runner` 加 `evaluation_spec`。",
);
const NEEDED_FOR_MODEL = text("is required where a model judges.", "在由模型判定时是必填项。");
const NO_MODEL = text("This service has no vision model.", "此服务没有配置视觉模型。");
const NEEDED_FOR_TESTS = text("is required where tests judge.", "在用测试判定时是必填项。");
