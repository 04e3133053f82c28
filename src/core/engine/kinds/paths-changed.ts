import * as z from "zod";
import { counted, type Text, text } from "../../lib/text.ts";
import type { Fact } from "../change/change.ts";
import { globMatcher } from "../change/glob.ts";
import { couldNotRun, type Finding, met, notMet } from "../finding.ts";
import { defineChangeKind } from "./change-kind.ts";

const STATUSES = {
  added: text("is added", "是新增的"),
  modified: text("is changed", "被修改了"),
  deleted: text("is deleted", "被删除了"),
};

export const pathsChanged = defineChangeKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("paths_changed"),
      paths: z.array(z.string().trim().min(1).max(200)).min(1).max(20),
      expect: z.enum(["updated", "unchanged", "only"]).default("updated"),
    }),
  ),
  metWhen: text(
    "Of these files, folders or globs, each has a file that is added or modified (`updated`), none has a changed file (`unchanged`), or no file outside them is changed (`only`).",
    "对这些文件、目录或通配模式：每一个都有新增或修改的文件（`updated`），都没有改动（`unchanged`），或此外的文件都没有改动（`only`）。",
  ),
  example: {
    check: { type: "paths_changed", paths: ["CHANGELOG.md"] },
    change: { paths: { added: [], modified: ["CHANGELOG.md"], deleted: [] } },
  },
  needs: ["paths"],

  judge({ paths: globs, expect }, { paths, folder }, { evidence }) {
    const matchers = globs.map((glob) => globMatcher(glob, folder, evidence.budget));
    const isNamed = (path: string): boolean => matchers.some((fits) => fits(path));
    if (expect === "only") return noneChanged(paths, (path) => !isNamed(path), "path_not_allowed");
    if (expect === "unchanged") {
      const finding = noneChanged(paths, isNamed, "path_changed");
      const absent = globs.filter((glob) => paths.absent?.includes(glob)).join(", ");
      if (finding.outcome !== "met" || !absent) return finding;
      // A path that doesn't exist proves nothing: it may be a typo, or no path at all ("user.name is
      // unchanged").
      return couldNotRun({
        code: "no_such_path",
        missing: text(`There is no ${absent}`, `不存在 ${absent}`),
      });
    }
    const unwritten = new Set(paths.mode_only);
    const written = [...paths.added, ...paths.modified].filter((path) => !unwritten.has(path));
    const stale = globs.filter((_, index) => !written.some((path) => matchers[index]?.(path))).join(", ");
    if (!stale) return met();
    return notMet({
      code: "path_not_updated",
      missing: text(`Not updated: ${stale}`, `未更新：${stale}`),
      next: text(`Update ${stale}.`, `请更新 ${stale}。`),
    });
  },

  claim({ paths, expect }): Text {
    const list = paths.join(", ");
    if (expect === "updated") return text(`the change updates ${list}`, `此改动更新了 ${list}`);
    if (expect === "only")
      return text(`the change touches nothing outside ${list}`, `此改动未涉及 ${list} 以外的文件`);
    return text(`the change touches nothing in ${list}`, `此改动未涉及 ${list}`);
  },
});

function noneChanged(
  paths: Fact<"paths">,
  isBarred: (path: string) => boolean,
  code: "path_changed" | "path_not_allowed",
): Finding {
  const findings = (Object.keys(STATUSES) as (keyof typeof STATUSES)[]).flatMap((status) =>
    paths[status].filter(isBarred).map((file) => ({ file, message: STATUSES[status] })),
  );
  if (findings.length === 0) return met();
  const missing = text(
    `The change touches ${counted(findings.length, "file")} that it may not`,
    `此改动涉及 ${findings.length} 个不得改动的文件`,
  );
  return notMet({ code, missing, findings });
}
