import * as z from "zod";
import { counted, inEachLang, joinTexts, type Text, text } from "../../lib/text.ts";
import type { Fact } from "../change/change.ts";
import type { MarkerSort } from "../change/facts/markers.ts";
import { combine } from "../combine.ts";
import { couldNotRun, type Finding, met, notMet } from "../finding.ts";
import { defineChangeKind } from "./change-kind.ts";

/**
 * A removed marker offsets an added one only within one list in `tallies`. So a skip may become an expected
 * failure but not a focus, and a file-wide suppression may narrow to a line but not the reverse.
 */
const GROUPS = {
  skips: {
    code: "new_skip",
    tallies: [["skip", "expected_failure"], ["focus"]],
    name: text("unconditional skip, focus or expected failure", "无条件的跳过、独占运行或预期失败"),
  },
  suppressions: {
    code: "new_suppression",
    tallies: [["suppression", "file_suppression"], ["file_suppression"]],
    name: text("lint or type suppression", "对 lint 或类型检查的屏蔽"),
  },
  stubs: { code: "new_stub", tallies: [["stub"]], name: text("stub", "桩代码") },
} as const;

const MESSAGES: Record<MarkerSort, Text> = {
  skip: text("skips a test", "跳过了测试"),
  expected_failure: text("expects a test to fail", "把测试标为预期失败"),
  focus: text("runs only some tests", "只运行部分测试"),
  suppression: text("silences a check", "屏蔽了一项检查"),
  file_suppression: text("silences a check from here on", "从此处起屏蔽了一项检查"),
  stub: text("is a stub", "是桩代码"),
};
const TOO_LARGE = text("is too large to search", "过大，无法搜索");

export const noNewMarkers = defineChangeKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("no_new_markers"),
      sorts: z
        .array(z.enum(["skips", "suppressions", "stubs"]))
        .min(1)
        .max(3)
        .default(["skips", "suppressions", "stubs"]),
    }),
  ),
  metWhen: text(
    "The change adds, net, no unconditional skip, focus or expected failure, no lint or type suppression, and no stub.",
    "此改动没有净增无条件的跳过、独占运行或预期失败，没有净增对 lint 或类型检查的屏蔽，也没有净增桩代码。",
  ),
  example: { check: { type: "no_new_markers" }, change: { markers: { added: [], removed: [], unread: [] } } },
  needs: ["markers"],
  disclosable: true,

  judge: ({ sorts }, { markers }) =>
    combine("all", [...sorts.map((sort) => judgeGroup(GROUPS[sort], markers)), judgeUnread(markers.unread)]),

  claim({ sorts }): Text {
    const names = joinTexts(
      sorts.map((sort) => GROUPS[sort].name),
      text(", and no ", "，也没有"),
    );
    return inEachLang((lang) => `${text("the change adds, net, no ", "此改动没有净增")[lang]}${names[lang]}`);
  },
});

function judgeGroup(
  { code, tallies, name }: (typeof GROUPS)[keyof typeof GROUPS],
  { added, removed }: Fact<"markers">,
): Finding {
  const grown = tallies.flatMap((sorts: readonly MarkerSort[]) => {
    const more = added.filter(({ sort }) => sorts.includes(sort));
    return more.length > removed.filter((sort) => sorts.includes(sort)).length ? more : [];
  });
  // A comment that names three rules is three suppressions, and one finding.
  const places = new Map(grown.map((marker) => [`${marker.line}:${marker.file}`, marker]));
  if (places.size === 0) return met();
  return notMet({
    code,
    missing: text(`New ${name.en} on ${counted(places.size, "line")}`, `${places.size} 行新增了${name.zh}`),
    findings: [...places.values()].map(({ sort, file, line, text: words }) => ({
      file,
      line,
      message: MESSAGES[sort],
      detail: inEachLang(() => words),
      disclose: [file],
    })),
  });
}

function judgeUnread(files: readonly string[]): Finding {
  if (files.length === 0) return met();
  return couldNotRun({
    code: "file_too_large",
    missing: text(`${counted(files.length, "file")} could not be searched`, `${files.length} 个文件无法搜索`),
    findings: files.map((file) => ({ file, message: TOO_LARGE, disclose: [file] })),
  });
}
