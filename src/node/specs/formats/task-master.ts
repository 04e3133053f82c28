import type { JsonNode } from "../json-node.ts";
import type { ParsedSpec, SpecFormat, SpecItem } from "../spec.ts";

/** Task Master's tasks.json: a list of tasks, or one under each tag. Ids restart in every tag. */
export const taskMaster: SpecFormat = {
  title: "Task Master",
  read({ json }): ParsedSpec | undefined {
    if (!json) return undefined;
    const tags = json.member("tasks") ? ["master"] : json.names();
    const lists = tags.map((tag) => ({
      tag,
      tasks: (json.member(tag) ?? json).member("tasks")?.entries() ?? [],
    }));
    const used = lists.filter(({ tasks }) => tasks.length > 0);
    if (!used.some(({ tasks }) => tasks.some((task) => task.member("testStrategy")))) return undefined;
    const items = used.flatMap(({ tag, tasks }) => {
      const prefix = tag === "master" || used.length === 1 ? "" : `${tag}/`;
      return itemsOf(tasks, prefix, [tag]);
    });
    return { items };
  },
};

function itemsOf(tasks: readonly JsonNode[], prefix: string, above: string[]): SpecItem[] {
  return tasks.flatMap((task, index) => {
    // A subtask's id is its number within the task, though some files spell out "4.1".
    const id = prefix + (task.words("id")?.split(".").at(-1) ?? index + 1);
    const groups = [...above, id, `task ${id}`, task.words("title") ?? id];
    const strategy = task.member("testStrategy");
    const text = strategy
      ?.entries()
      .flatMap((entry) => entry.ownWords() ?? [])
      .join(" ");
    const own = strategy && text ? [{ id, text, wording: text, line: strategy.line, groups }] : [];
    return [...own, ...itemsOf(task.member("subtasks")?.entries() ?? [], `${id}.`, groups)];
  });
}
