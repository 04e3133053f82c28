import * as z from "zod";
import { cut } from "../lib/text.ts";

/** `id` and `text` are lengths in characters. `tests` is per criterion, and `entries` is per list. */
export const DESCRIPTION_LIMITS = { id: 40, text: 200, tests: 10, entries: 50 } as const;

const words = z.string().max(DESCRIPTION_LIMITS.text);
const criterion = z.strictObject({
  id: z.string().max(DESCRIPTION_LIMITS.id).optional(),
  text: words.optional(),
  tests: z.array(words).max(DESCRIPTION_LIMITS.tests).optional().describe("The tests that are tied to it."),
});
export type DescribedCriterion = z.output<typeof criterion>;

const listOf = <Entry extends z.ZodType>(entry: Entry): z.ZodOptional<z.ZodArray<Entry>> =>
  z.array(entry).max(DESCRIPTION_LIMITS.entries).optional();

/** The sender's own words, which a record holds only when asked to. */
export const descriptionSchema = z.strictObject({
  repository: words.optional(),
  criteria: listOf(criterion).describe("One for each criterion, in order."),
  manual: listOf(criterion).describe("The criteria that were left to a person."),
  disclosed: listOf(z.strictObject({ file: words, reason: words })),
});
export type Description = z.output<typeof descriptionSchema>;

/** Changes every piece of text in a description, and then cuts each to its limit. */
export function fitWords(description: Description, change: (words: string) => string = String): Description {
  return JSON.parse(JSON.stringify(description), (key, value) =>
    typeof value === "string" ? cut(change(value), DESCRIPTION_LIMITS[key === "id" ? "id" : "text"]) : value,
  );
}
