import * as z from "zod";
import { problem } from "../../codes/validate.ts";
import type { JsonObject } from "../../lib/json.ts";
import type { Text } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import type { Evidence } from "../evidence/evidence.ts";
import type { Finding } from "../finding.ts";
import { LIMITS } from "../limits.ts";
import type { Observations, UrlRequest } from "../observe/observe.ts";

/** One finding, or a lazy sequence with one for each match of a path. All must be met. */
export type Findings = Finding | Iterable<Finding>;

export interface Scope {
  evidence: Evidence;
  observations: Observations;
  /** This check's URL in the form that may be stored. */
  showUrl(url: string): Text;
}

/** A fault in a check that its schema cannot see, such as a pattern that does not compile. */
export interface Flaw {
  field: string;
  /** Worded to follow the field's name: "is not a valid pattern." */
  problem: Text;
}

export interface Kind<Schema extends z.ZodObject = z.ZodObject> {
  /** A strict object whose `type` is a literal. */
  schema: Schema;
  /** Marks the six kinds that the manual teaches first. */
  core?: true;
  /** For the manual: completes the phrase "Met when". */
  metWhen: Text;
  /** A check of this kind, and the evidence or change that meets it. */
  example: {
    check: JsonObject & { type: z.output<Schema>["type"] };
    evidence?: JsonObject;
    change?: JsonObject;
  };
  /** The fields of `change` that the kind reads. Set only on kinds that judge a repository's change. */
  needs?: readonly string[];
  flaw?(check: z.output<Schema>, budget: Budget): Flaw | undefined;
  /** What to fetch before judging. A kind that has this is `observed`, unless `isFetched` says otherwise. */
  request?(check: z.output<Schema>): UrlRequest;
  /** For a kind that takes either evidence or a URL: whether this check has the URL. */
  isFetched?(check: z.output<Schema>): boolean;
  /** Judges the check as if it were not negated. */
  judge(check: z.output<Schema>, scope: Scope): Findings;
  /** What the check asserts, in the service's own words. It is signed, so it holds no evidence value. */
  claim(check: z.output<Schema>, scope: Scope, finding: Finding): Text;
}

/** The schema is built on first use: the command line would otherwise build every kind's on every run. */
export function defineKind<Schema extends z.ZodObject>(
  kind: Omit<Kind<Schema>, "schema"> & { schema: z.ZodLazy<Schema> },
): Kind<Schema> {
  let built: Schema | undefined;
  return {
    ...kind,
    get schema(): Schema {
      built ??= kind.schema.unwrap();
      return built;
    },
  };
}

export const pathField = z.string().min(1).max(LIMITS.pathCharacters);
export const negateField = z.boolean().optional();
export const sha256Field = z
  .string()
  .refine(
    (digest) => /^(?:sha256:)?[\da-f]{64}$/i.test(digest.trim()),
    problem("must be 64 hex digits, as sha256sum prints.", "必须是 64 位十六进制数字，即 sha256sum 的输出。"),
  );

/** The digest in a `sha256` field, as lower-case hex. */
export function bareDigest(field: string): string {
  return field.trim().slice(-64).toLowerCase();
}
