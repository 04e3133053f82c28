import * as z from "zod";
import { validate } from "../../codes/validate.ts";
import type { JsonObject } from "../../lib/json.ts";
import * as facts from "./facts/registry.ts";

const NO_BASE_CAUSES = [
  "no_repository",
  "no_commits",
  "unknown_ref",
  "shallow",
  "unrelated",
  "merge_in_progress",
] as const;

type FactSchemas = { -readonly [Name in FactName]: (typeof facts)[Name] };

export type FactName = keyof typeof facts;
export type Fact<Name extends FactName> = z.output<(typeof facts)[Name]>;

/** Built on first use, since most checks have no change. */
export const changeSchema = z.lazy(() =>
  z
    .strictObject({
      no_base: z
        .strictObject({
          cause: z.enum(NO_BASE_CAUSES),
          message: z.string().optional(),
          command: z.string().optional(),
        })
        .describe("Why there is nothing to compare with, and the git command that mends it."),
      folder: z.string().describe("Where the criteria's paths start, from the top of the repository."),
      disclosed: z
        .array(z.strictObject({ file: z.string(), reason: z.string() }))
        .describe("The files that still stand as they were disclosed."),
      ...(facts as FactSchemas),
    })
    .partial(),
);

/**
 * What the command line found out about a change to a repository. It is evidence: it is never stored or
 * logged, and nothing of it but counts goes into a reason or a claim. Paths start at the repository's top.
 */
export type Change = z.output<typeof changeSchema>;
export type Disclosure = NonNullable<Change["disclosed"]>[number];

/** Cached, since `unwrap` rebuilds the schema on each call. */
let built: ReturnType<typeof changeSchema.unwrap> | undefined;

/** Throws a `Refusal` if the request's `change` is malformed. */
export function readChange(sent: JsonObject): Change {
  built ??= changeSchema.unwrap();
  return validate(built, sent, { code: "invalid_request", path: "change" });
}
