import type { JsonNode } from "../json-node.ts";
import type { ParsedSpec, SpecFormat, SpecItem } from "../spec.ts";

/** Ralph's prd.json. Each run overwrites it and restarts its ids, so the spec is named after its branch. */
export const ralph: SpecFormat = {
  title: "Ralph's prd.json",
  read({ json }): ParsedSpec | undefined {
    const stories = json?.member("userStories", "user_stories", "stories");
    if (!stories) return undefined;
    return { items: stories.entries().flatMap(itemsOf), name: json?.words("branchName")?.split("/").at(-1) };
  },
};

function itemsOf(story: JsonNode, index: number): SpecItem[] {
  const id = story.words("id") ?? `${index + 1}`;
  const criteria = story.member("acceptanceCriteria", "acceptance_criteria", "acceptance");
  if (!criteria) throw story.fault(`the story ${id} has no "acceptanceCriteria".`);
  const groups = [id, story.words("title") ?? id];
  return criteria.entries().map((entry, at) => {
    const text = entry.criterion();
    return { id: `${id}.${at + 1}`, text, wording: text, line: entry.line, groups };
  });
}
