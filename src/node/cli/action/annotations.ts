import { relative, resolve, sep } from "node:path";
import type { Lang } from "../../../core/lib/text.ts";
import { noPaint } from "../../system/terminal.ts";
import type { CheckOutcome } from "../check/outcome.ts";
import { detailLines } from "../check/show-item.ts";
import type { Annotation } from "./workflow-commands.ts";

/** Annotates each unmet item at its findings' lines or, if it has none, at its criterion's line. */
export function annotationsOf({ items }: CheckOutcome, lang: Lang, root: string): Annotation[] {
  const byItem = items.filter(({ met }) => !met).map((item) => annotationsOfItem(item, lang, root));
  // GitHub shows only ten annotations of each level per step, so each item's first one goes to the front.
  return [...byItem.flatMap((all) => all.slice(0, 1)), ...byItem.flatMap((all) => all.slice(1))];
}

function annotationsOfItem(item: CheckOutcome["items"][number], lang: Lang, root: string): Annotation[] {
  const level = item.needs_person ? "warning" : "error";
  const title = item.criterion ?? item.kind;
  if (!item.findings?.length) {
    const file = item.file && relative(root, resolve(item.file)).replaceAll(sep, "/");
    return [{ level, title, file, line: item.line, message: detailLines(item, lang, noPaint).join("\n") }];
  }
  return item.findings.map(({ file, line, test, message, detail }) => {
    const reasons = item.disclosed
      ?.filter((disclosure) => disclosure.file === file)
      .map(({ reason }) => reason);
    const lines = [test === undefined ? message : `"${test}" ${message}`, detail, ...(reasons ?? [])];
    return { level, title, file, line, message: lines.filter(Boolean).join("\n") };
  });
}
