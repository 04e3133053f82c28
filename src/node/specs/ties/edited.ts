import { withBothTexts } from "../../repository/git/blobs.ts";
import type { ChangedFile } from "../../repository/git/diff.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { isCode } from "../../repository/replay/roles.ts";
import type { NamedTest } from "./citations.ts";
import { TestNames } from "./test-names.ts";
import { testsDeclaredIn } from "./test-sources.ts";

/**
 * The tests whose own source the change added or edited. Editing a neighbour or moving the file doesn't
 * count.
 */
export async function editedAmong<Test extends NamedTest>(
  tests: readonly Test[],
  repository: Repository,
  files: readonly ChangedFile[],
): Promise<Set<Test>> {
  const code =
    tests.length === 0
      ? []
      : files.filter(({ path, after }) => after && (isCode(path) || path.endsWith(".feature")));
  const edited = (await withBothTexts(repository, code)).flatMap(({ path, was, is }) => {
    const sources = new Set(testsDeclaredIn(was).map(({ source }) => source.trim()));
    const changed = testsDeclaredIn(is).filter(
      ({ source, isSuite }) => !isSuite && !sources.has(source.trim()),
    );
    return changed.map(({ title }) => ({ title, path }));
  });
  const names = new TestNames(
    tests,
    edited.map(({ title }) => title),
  );
  return new Set(
    edited.flatMap(({ title, path }) => names.find(title).filter(({ file = path }) => file === path)),
  );
}
