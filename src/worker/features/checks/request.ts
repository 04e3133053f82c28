import * as z from "zod";
import { requestFields } from "../../../core/engine/request.ts";
import { jsonObject } from "../../../core/lib/fields.ts";
import { payField } from "../pay/pay.ts";

/** `provenanceOf` validates these two. Their schemas are long, so only the OpenAPI document has them. */
export const sourceField = jsonObject.describe("The commit and tree judged. Signed as your word.");
export const descriptionField = jsonObject.describe("Your own words, for the public record.");

export const checkRequestSchema = z.strictObject({
  ...requestFields,
  source: sourceField.optional(),
  description: descriptionField.optional(),
  private: z.boolean().optional().describe("Leaves claims, digests and reasons out of the record."),
  pay: payField.optional(),
});
export type CheckRequest = z.output<typeof checkRequestSchema>;
