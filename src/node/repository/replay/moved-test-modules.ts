import { codeOf } from "../markers/find-markers.ts";
import type { ClassifiedChange } from "./classified-change.ts";
import { rustTests } from "./embedded/rust-tests.ts";
import type { Move } from "./moves.ts";
import { embeddedTestMoves } from "./other-moves.ts";

const TOP_LEVEL_NAME =
  /(?<=^(?:pub\S* )?(?:(?:async|const|unsafe) )*(?:fn|struct|enum|trait|type|const|static) )\w+/gm;

/**
 * The Rust files whose tests went, unedited, to a new file along with all the code that they name. Put back in the
 * old file, they would no longer see its private names.
 */
export function movedTestModules({ files, textOf }: Pick<ClassifiedChange, "files" | "textOf">): Move[] {
  const rust = files.filter(({ path, role }) => role === "source" && path.endsWith(".rs"));
  return embeddedTestMoves(rust, textOf).filter(({ from, to }) => {
    const [old, added] = [rust.find(({ path }) => path === from), rust.find(({ path }) => path === to)];
    const was = textOf(old?.before) ?? "";
    const tests = testsIn(was);
    if (!tests || added?.before || testsIn(textOf(old?.after))) return false;
    if (testsIn(textOf(added?.after)).replace(/\s+/g, "") !== tests.replace(/\s+/g, "")) return false;
    // If a tested name is still defined elsewhere, the new file may hold only a stand-in for it.
    const words = new Set(codeOf(from, tests).match(/\w+/g));
    const tested = new Set(was.match(TOP_LEVEL_NAME)?.filter((name) => words.has(name)));
    const elsewhere = rust.flatMap((file) =>
      file === added ? [] : (textOf(file.after)?.match(TOP_LEVEL_NAME) ?? []),
    );
    return tested.size > 0 && !elsewhere.some((name) => tested.has(name));
  });
}

function testsIn(source = ""): string {
  return rustTests
    .find(source)
    .map(({ start, end }) => source.slice(start, end))
    .join("\n");
}
