import { surplus } from "../../../../../core/lib/surplus.ts";
import { withBothTexts } from "../../../../repository/git/blobs.ts";
import type { Project } from "../../../../repository/replay/project.ts";
import { putBacks } from "../../../../repository/replay/put-back.ts";
import { rolesIn } from "../../../../repository/replay/roles.ts";

/** Finds edits to tests that no path shows, such as doctests: lines that the replay put back, and that today's file lacks. */
export async function editedInside(project: Project): Promise<string[]> {
  const usualRole = rolesIn({ paths: project.paths });
  const inside = (await putBacks(project)).filter(
    ({ file: { role, before } }) =>
      before && usualRole(before.path) !== "test" && ["test", "source"].includes(role),
  );
  const files = inside.map(({ file, edits }) => ({ ...file, edits }));
  return (await withBothTexts(project.repository, files)).flatMap(({ path, was, is, edits }) => {
    const restored = edits.find((edit) => "content" in edit)?.content.toString() ?? was;
    const lost = surplus(linesOf(restored), linesOf(is), String).length;
    return lost > 0 ? `${path} (${lost})` : [];
  });
}

function linesOf(content: string): string[] {
  return content.split("\n").flatMap((line) => line.trim() || []);
}
