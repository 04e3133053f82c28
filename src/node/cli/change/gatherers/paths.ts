import type { Fact } from "../../../../core/engine/change/change.ts";
import { fromTop, hasWildcard } from "../../../../core/engine/change/glob.ts";
import { listFiles } from "../../../repository/git/trees.ts";
import type { Gatherer } from "../gatherer.ts";

export const paths: Gatherer<"paths"> = {
  async gather({ repository, base, files, checks, folder }): Promise<Fact<"paths">> {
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
    const modeOnly = files.flatMap(({ status, path, before, after }) =>
      status === "modified" && before?.id === after?.id ? path : [],
    );
    return { ...found, ...(modeOnly.length > 0 && { mode_only: modeOnly }) };
  },
};
