import * as z from "zod";
import { bareDigest, sha256Field } from "../../../core/engine/kinds/kind.ts";
import { urlField } from "../../../core/engine/kinds/url-check.ts";
import { word } from "../../../core/lib/fields.ts";
import type { Json } from "../../../core/lib/json.ts";
import { DAY, HOUR, MINUTE } from "../../../core/lib/time.ts";

export const EVERY = ["15m", "1h", "1d"] as const;
export type Every = (typeof EVERY)[number];
export const PERIODS: Readonly<Record<Every, number>> = { "15m": 15 * MINUTE, "1h": HOUR, "1d": DAY };

const everyField = word(EVERY);

/** The engine validates the criteria themselves. */
const criteriaField = z
  .unknown()
  .nonoptional()
  .meta({
    description: "As in a check, but only those that fetch a URL.",
    type: ["array", "string"],
    items: {},
  }) as z.ZodType<Json>;

const pinField = z
  .strictObject({ url: urlField.max(8_000), sha256: sha256Field })
  .describe("A document that must not change.");
export type Pin = z.output<typeof pinField>;

export const newWatchSchema = z.strictObject({
  name: z.string().trim().min(1).max(200).describe("Public."),
  criteria: criteriaField,
  every: everyField.default("1d"),
  pin: pinField.nullish(),
});
export type NewWatch = z.output<typeof newWatchSchema>;

export const editSchema = z.strictObject({
  criteria: criteriaField.optional().describe("Added after those that the watch has."),
  every: everyField.optional(),
  pin: pinField.optional(),
});
export type Edit = z.output<typeof editSchema>;

/** A pin's canonical JSON, so that SQL can compare pins as strings. */
export function storedPin({ url, sha256 }: Pin): string {
  return JSON.stringify({ url: new URL(url).href, sha256: bareDigest(sha256) });
}
