import * as z from "zod";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** The JSON Schema for clients. Non-strict objects stay open, so that a new field breaks no client. */
export function jsonSchemaOf(
  schema: z.ZodType,
  refinements: ReadonlyMap<unknown, JsonSchema> = new Map(),
): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      Object.assign(jsonSchema, refinements.get(zodSchema));
    },
  });
  return described;
}
