import * as z from "zod";
import { isJsonObject, type Json, type JsonObject } from "./json.ts";

export const AGENT_ID = /^a_[0-9a-f]{32}$/;
const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

/** A number, or the number that a string spells. Big integers stay exact. */
export function toNumber(value: unknown): number | bigint | undefined {
  if (typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value !== "string" || value.length > 400) return undefined;
  const digits = value.trim();
  const number = DECIMAL.test(digits) ? Number(digits) : Number.NaN;
  if (!Number.isFinite(number)) return undefined;
  const whole = Number.isSafeInteger(number) ? undefined : /^([+-]?\d+)(?:\.0*)?$/.exec(digits)?.[1];
  return whole === undefined ? number : BigInt(whole);
}

/** Lets a number be typed as a string, as in `"expect": "200"` or a query. */
export function numeric<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => toNumber(value) ?? value, schema) as z.ZodType<z.output<Schema>>;
}

/** A schema for one of these words, ignoring case and surrounding white space. */
export function word<Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.preprocess(tidy, z.enum(words));
}

/** Like `word`, but optional. A blank string counts as absent. */
export function optionalWord<Word extends string>(
  words: readonly Word[],
): z.ZodOptional<z.ZodType<Word | undefined>> {
  const unlessBlank = (value: unknown): unknown => (tidy(value) === "" ? undefined : tidy(value));
  return z.preprocess(unlessBlank, z.enum(words).optional()).optional();
}

function tidy(value: unknown): unknown {
  return typeof value === "string" ? value.trim().toLowerCase() : value;
}

/** A schema that checks only the value's type, so that a large value is neither copied nor walked. */
function opaque<Value>(type: "object" | "number", accepts: (value: unknown) => boolean): z.ZodType<Value> {
  const schema = z.unknown().check((payload) => {
    if (!accepts(payload.value))
      payload.issues.push({ code: "invalid_type", expected: type, input: payload.value });
  });
  return schema.meta({ type }) as z.ZodType<Value>;
}

export const exactNumber: z.ZodType<number | bigint> = numeric(
  opaque<number | bigint>("number", (value) => typeof value === "number" || typeof value === "bigint"),
);

export const jsonObject: z.ZodType<JsonObject> = opaque("object", isJsonObject);

export const jsonValue = z.unknown() as z.ZodType<Json>;
