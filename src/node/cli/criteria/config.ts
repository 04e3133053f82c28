import * as z from "zod";
import { Refusal } from "../../../core/codes/refusal.ts";
import { validate } from "../../../core/codes/validate.ts";
import { rolesField } from "../../../core/engine/inventory/roles.ts";
import { jsonObject } from "../../../core/lib/fields.ts";
import { isJsonObject, type Json } from "../../../core/lib/json.ts";
import { pathsSchema } from "../../repository/replay/roles.ts";
import { Failure } from "../../system/failure.ts";

// Zod's JIT compilation pays off only in a process that parses many values.
z.config({ jitless: true });

const nonEmpty = z.string().trim().min(1);
const byKey = z.object({}).catchall(nonEmpty).optional();

/** A field that is validated where it is used, with better messages. `type` is only for the JSON Schema. */
const anyOf = (...type: string[]): z.ZodOptional<z.ZodType<Json>> =>
  z.custom<Json>().meta({ type }).optional();

/** The body of `POST /v1/check`, and what only the command line can do. Editors show each description. */
export const configSchema = z.strictObject({
  $schema: nonEmpty.optional().describe("Where editors find this schema."),
  criteria: anyOf("array", "string").describe("What must hold: sentences, or checks as objects."),
  criteria_file: z
    .union([nonEmpty, z.array(nonEmpty).min(1)])
    .optional()
    .describe("Specs or lists of criteria: paths, globs, or parts such as PRD.md#Acceptance."),
  unproved: z
    .enum(["fail", "pending"])
    .optional()
    .describe(
      'With "pending", a criterion of a spec that was never proved needs a person, and does not fail.',
    ),
  evidence: jsonObject.optional().describe("Values given outright, by evidence key."),
  run: byKey.describe("Commands, by evidence key. They run in order."),
  files: byKey.describe("Files to read, by evidence key."),
  outputs: byKey.describe("Files to read only if this run's commands wrote them, by evidence key."),
  roles: rolesField.optional(),
  timeout: anyOf("number", "string").describe('For each command: seconds, or a time such as "10m".'),
  base: nonEmpty.optional().describe("The change is everything since the merge base of this and HEAD."),
  keep: z.array(nonEmpty).optional().describe("Ignored files that every scratch copy gets, such as .env."),
  paths: pathsSchema.optional().describe("Globs that override what is a test, a setting or source."),
  trust_isolation: z.boolean().optional().describe("Waives the proof that a run in a copy used that copy."),
  hook: z
    .strictObject({
      mode: z.enum(["block", "report"]).optional().describe('"report" never keeps the agent from stopping.'),
      run: byKey.describe("Quicker commands for the hook, in place of those under the same keys of run."),
    })
    .optional()
    .describe("How a coding agent's hook checks."),
  server: nonEmpty.optional().describe("The service that judges and signs."),
  lang: nonEmpty.optional().describe("The language of the verdict: en or zh."),
  private: z.boolean().optional().describe("Leaves claims, digests and reasons out of a signed record."),
  pay: anyOf("object").describe("Work that pays the service for a check."),
});
export type Config = z.output<typeof configSchema>;

/** A bare list is taken as the criteria. */
export function readConfig(value: Json, file: string): Config {
  if (Array.isArray(value)) return { criteria: value };
  if (!isJsonObject(value))
    throw new Failure(`${file} must hold an object, such as {"criteria": ["tests pass"]}.`);
  try {
    return validate(configSchema, value, { code: "invalid_request", path: "" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message, path } = error.details;
    throw new Failure(`${file}: ${message?.en}`, {
      error: error.code,
      path,
      next: ["`nodcheck check --help` lists its fields."],
    });
  }
}
