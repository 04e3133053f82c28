import { isDeepStrictEqual } from "node:util";
import { stringifyJson } from "../../../core/lib/json.ts";
import type { Config } from "./config.ts";
import { shadowsEvidence } from "./redirects.ts";
import type { Source } from "./source.ts";
import type { SourcedCriterion } from "./written.ts";

const ORIGIN_FIELDS = ["run", "files", "outputs"] as const;

/** `earlier` plus the criteria that `later` adds. New commands and files count only with a new criterion. */
export function withAdditions(earlier: Source, later: Source): Source {
  const added = notAmong(later.criteria, earlier.criteria);
  const config = { ...earlier.config };
  const taken = { ...config.evidence, ...config.run, ...config.files, ...config.outputs };
  for (const field of added.length > 0 ? ORIGIN_FIELDS : []) {
    const entries = Object.entries(later.config[field] ?? {}).filter(
      // A file whose key is its own path is safe to add: a criterion would read that file anyway.
      ([key, value]) =>
        !Object.hasOwn(taken, key) &&
        ((key === value && field === "files") || !shadowsEvidence(earlier, { [field]: { [key]: value } })),
    );
    if (entries.length > 0) config[field] = { ...config[field], ...Object.fromEntries(entries) };
  }
  // If nothing was dropped, use the later order, so that `verify --criteria` reads the same list from it.
  const onlyAdds = added.length > 0 && notAmong(earlier.criteria, later.criteria).length === 0;
  if (onlyAdds) return { ...earlier, config, criteria: later.criteria };
  // A criterion that is still in the later version takes its file and line from there.
  const places = byWords(later.criteria);
  const kept = [...byWords(earlier.criteria)].map(([words, written]) => places.get(words) ?? written);
  return { ...earlier, config, criteria: [...kept, ...added] };
}

/** Edits other than additions: the criteria that `later` drops or rewords, and the fields it alters. */
export function alterations(
  earlier: Source,
  later: Source,
): { criteria: SourcedCriterion[]; fields: string[] } {
  const { config } = withAdditions(earlier, later);
  const fields = Object.keys({ ...config, ...later.config }) as (keyof Config)[];
  const isReordered = (field: string): boolean =>
    field === "run" &&
    !isDeepStrictEqual(sharedKeys(earlier.config, later.config), sharedKeys(later.config, earlier.config));
  return {
    criteria: notAmong(earlier.criteria, later.criteria),
    fields: fields.filter(
      (field) =>
        field !== "criteria" &&
        (!isDeepStrictEqual(config[field], later.config[field]) || isReordered(field)),
    ),
  };
}

/** The keys of the commands that both have, in the first one's order. */
function sharedKeys(first: Config, second: Config): string[] {
  return Object.keys(first.run ?? {}).filter((key) => Object.hasOwn(second.run ?? {}, key));
}

function notAmong(
  criteria: readonly SourcedCriterion[],
  others: readonly SourcedCriterion[],
): SourcedCriterion[] {
  const known = byWords(others);
  return [...byWords(criteria)].flatMap(([words, written]) => (known.has(words) ? [] : written));
}

/** Keys each criterion by its text and occurrence number, since a spec's stories can repeat a text. */
function byWords(criteria: readonly SourcedCriterion[]): Map<string, SourcedCriterion> {
  const counts = new Map<string, number>();
  return new Map(
    criteria.map((written) => {
      const words = stringifyJson(written.inSpec?.item.wording ?? written.criterion);
      counts.set(words, (counts.get(words) ?? 0) + 1);
      return [`${counts.get(words)} ${words}`, written];
    }),
  );
}
