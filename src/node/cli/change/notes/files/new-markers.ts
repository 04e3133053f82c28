import { counted, type Text, text } from "../../../../../core/lib/text.ts";
import type { NotedSort } from "../../../../repository/markers/noted.ts";
import { type ChangedFiles, markersOf } from "../../markers.ts";
import { listing } from "../listing.ts";
import { offsetAmong } from "./offset-markers.ts";

const OFFSET = text(
  "New skips, suppressions or stubs, while the change lost some elsewhere",
  "新增的跳过、抑制或桩代码（别处有所减少）",
);
const UNFINISHED = text(
  "What may be unfinished: placeholders, empty functions, or tests that are switched off",
  "可能尚未完成的内容：占位代码、空函数或被停用的测试",
);
const CONDITIONAL = text(
  "Old test files have new skips under a condition, which may hold elsewhere, as in CI",
  "原有测试文件中新增的条件跳过（该条件可能在别处成立，例如 CI 中）",
);
const RETRIES = text(
  "New retries, so that a test may fail and still pass",
  "新增的重试（测试即使失败过也可能算作通过）",
);
const CLEAN_EXITS = text(
  "Tests that now end their process with 0, which can hide a failure",
  "现在会以退出码 0 结束进程的测试（可能掩盖失败）",
);
const IGNORED_WARNINGS = text(
  "Source that now ignores warnings, which the tests may have failed on",
  "现在会忽略警告的源码（测试原本可能因这些警告而失败）",
);
const UNTYPED = text("New uses of the type `any`", "新增的 `any` 类型");
const EXEMPTIONS = text(
  "New comments that configure a linter or a test runner, or hide code from coverage or a formatter",
  "新增的注释（配置代码检查工具或测试运行器，或使代码不计入覆盖率、不被格式化）",
);

export async function newMarkers(known: ChangedFiles): Promise<Text[]> {
  const markers = await markersOf(known);
  const { added, removed } = markers;
  const placesOf = (wanted: NotedSort, among = added): string[] =>
    among.flatMap(({ sort, file, line }) => (sort === wanted ? `${file}:${line}` : []));
  const oldFiles = new Set(known.files.flatMap(({ path, before }) => (before ? path : [])));
  const inOldFiles = added.filter(({ file }) => oldFiles.has(file));
  const [todos, untyped] = [placesOf("todo"), placesOf("untyped")];
  return [
    ...listing(
      OFFSET,
      offsetAmong(markers.byCode).map(({ file, line }) => `${file}:${line}`),
    ),
    ...listing(CONDITIONAL, placesOf("conditional_skip", inOldFiles)),
    ...listing(UNFINISHED, placesOf("unfinished")),
    ...listing(RETRIES, placesOf("retry")),
    ...listing(IGNORED_WARNINGS, placesOf("ignored_warnings")),
    ...listing(CLEAN_EXITS, placesOf("clean_exit")),
    ...listing(EXEMPTIONS, placesOf("exemption")),
    ...listing(
      text("New examples that doctest skips", "新增的被 doctest 跳过的示例"),
      placesOf("skipped_example"),
    ),
    ...listing(
      UNTYPED,
      untyped.length > removed.filter(({ sort }) => sort === "untyped").length ? [...new Set(untyped)] : [],
    ),
    ...listing(text(counted(todos.length, "new TODO"), `新增 ${todos.length} 处 TODO`), todos),
  ];
}
