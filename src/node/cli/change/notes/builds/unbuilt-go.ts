import { join, posix } from "node:path";
import { type Text, text } from "../../../../../core/lib/text.ts";
import type { KnownChange } from "../../change-job.ts";
import { testMatcher } from "../../paths.ts";
import { askGo } from "../ask-go.ts";
import { listing } from "../listing.ts";

const LEFT_OUT_FILES = "{{range .IgnoredGoFiles}}{{$.Dir}}/{{println .}}{{end}}";
/** `./...` passes over these. */
const SKIPPED_FOLDER = /(?:^|\/)[_.][^/]*\//;
const UNBUILT = text(
  "Changed Go files that a plain build leaves out on this machine, so the commands may not have compiled them",
  "在这台机器上不参与普通构建的已改动 Go 文件（命令可能没有编译它们）",
);

/** A file for another system, or behind a build tag, may hold any error and fail nothing. */
export async function unbuiltGoFiles(known: KnownChange): Promise<Text[]> {
  const { root } = known.repository;
  const isTest = testMatcher(known);
  const edited = known.files.flatMap(({ path, after }) =>
    after && path.endsWith(".go") && !isTest(path) ? path : [],
  );
  if (edited.length === 0 || known.commands.length === 0) return [];
  const folders = new Set(edited.map((path) => `./${posix.dirname(path)}`));
  const listed = await askGo(root, ["list", "-e", "-find", "-f", LEFT_OUT_FILES, ...folders]);
  const leftOut = new Set(listed.split("\n"));
  return listing(
    UNBUILT,
    edited.filter((path) => leftOut.has(join(root, path)) || SKIPPED_FOLDER.test(path)),
  );
}
