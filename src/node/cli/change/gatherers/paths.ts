import type { Fact } from "../../../../core/engine/change/change.ts";
import { fromTop, hasWildcard } from "../../../../core/engine/change/glob.ts";
import { bothSides, readBlobs } from "../../../repository/git/blobs.ts";
import { listFiles, type TreeFile } from "../../../repository/git/trees.ts";
import { withinAny } from "../../../repository/globs.ts";
import type { Gatherer, Gathering } from "../gatherer.ts";

export const paths: Gatherer<"paths"> = {
  async gather(gathering): Promise<Fact<"paths">> {
    const { repository, base, files, checks, folder } = gathering;
    const found: Required<Omit<Fact<"paths">, "mode_only">> = {
      added: [],
      modified: [],
      deleted: [],
      absent: [],
    };
    for (const { status, path, before } of files) {
      if (status === "renamed" && before) found.deleted.push(before.path);
      found[status === "renamed" ? "added" : status].push(path);
    }
    const named = checks.flatMap((check) =>
      check.type === "paths_changed" && check.expect === "unchanged" ? check.paths : [],
    );
    for (const path of named.filter((glob) => !hasWildcard(glob))) {
      if ((await listFiles(repository, base.tree, [fromTop(path, folder) || "."])).length === 0)
        found.absent.push(path);
    }
    const modeOnly = await unwritten(gathering);
    return { ...found, ...(modeOnly.length > 0 && { mode_only: modeOnly }) };
  },
};

/** Of the files that should be updated, those that differ only in their mode, blank lines or line ends. */
async function unwritten({ repository, files, checks, folder }: Gathering): Promise<string[]> {
  const globs = checks.flatMap((check) =>
    check.type === "paths_changed" && check.expect === "updated" ? check.paths : [],
  );
  const isWanted = withinAny(globs.map((glob) => fromTop(glob, folder)));
  const modified = files.filter(({ status }) => status === "modified");
  const wanted = modified.filter(({ path }) => isWanted(path));
  const blobs = await readBlobs(repository, bothSides(wanted));
  // Latin-1 keeps every byte apart. A file that wasn't read stands for itself by its id.
  const contentOf = (file: TreeFile | undefined): string | undefined =>
    blobs
      .get(file?.id ?? "")
      ?.toString("latin1")
      .split("\n")
      .flatMap((line) => line.trimEnd() || [])
      .join("\n") ?? file?.id;
  return modified.flatMap(({ path, before, after }) => (contentOf(before) === contentOf(after) ? path : []));
}
