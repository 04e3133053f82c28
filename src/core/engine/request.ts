import * as z from "zod";
import { jsonObject } from "../lib/fields.ts";
import type { Json } from "../lib/json.ts";
import { rolesField, unreadableField } from "./inventory/roles.ts";

/**
 * Loosely typed here: the engine validates criteria itself, to give errors that name the kind and the field.
 */
export const criteriaField = z
  .unknown()
  .nonoptional()
  .meta({
    description:
      'One to 50 criteria, or one string holding a list. Each is a sentence ("all tests pass"), a check object ({"type": "evidence_present", "key": "log"}) or {text, check}.',
    anyOf: [
      { type: "array", items: { type: ["string", "object"] }, minItems: 1, maxItems: 50 },
      { type: "string" },
    ],
  }) as z.ZodType<Json>;

/** Validated by the engine. The full schema is long, so only the OpenAPI document includes it. */
export const changeField = jsonObject.describe("Git facts from `nodcheck check`. Never stored.");

/** What every request for a verdict has, whether it goes to the service or to the library. */
export const requestFields = {
  criteria: criteriaField,
  evidence: jsonObject.optional().describe("What the criteria are judged on. Its values are never stored."),
  roles: rolesField.optional(),
  unreadable: unreadableField.optional(),
  change: changeField.optional(),
  lang: z.string().optional().describe("The language of the prose: en or zh."),
};
