import type { JsonNode } from "../json-node.ts";
import type { ParsedSpec, SpecFormat, SpecItem } from "../spec.ts";
import { withSteps } from "../words.ts";

/** A feature_list.json: a list of features, bare or under `features`. */
export const featureList: SpecFormat = {
  title: "a feature list",
  read({ json }): ParsedSpec | undefined {
    const isBare = Array.isArray(json?.value) && json.entries().some(isFeature);
    const features = isBare ? json : json?.member("features");
    return features && { items: features.entries().flatMap(itemsOf) };
  },
};

/** Tells a feature from a nodcheck check object, since a top-level array may hold either. */
function isFeature(entry: JsonNode): boolean {
  if (entry.member("check", "text", "path", "key", "url")) return false;
  return (
    entry.member("description", "title", "passes") !== undefined ||
    (entry.member("name") !== undefined && !entry.member("type"))
  );
}

function itemsOf(feature: JsonNode, index: number): SpecItem[] {
  const id = feature.words("id") ?? `${index + 1}`;
  const groups = [id, feature.words("name", "title") ?? id];
  const criteria = feature.member("acceptance_criteria", "acceptanceCriteria", "acceptance")?.entries() ?? [];
  if (criteria.length > 0) {
    return criteria.map((entry, at) => {
      const text = entry.criterion();
      return { id: `${id}.${at + 1}`, text, wording: text, line: entry.line, groups };
    });
  }
  const text = feature.criterion();
  const steps =
    feature
      .member("steps")
      ?.entries()
      .flatMap((step) => step.ownWords() ?? []) ?? [];
  return [{ id, text, wording: withSteps(text, steps), line: feature.line, groups }];
}
