import type { ChangedFile } from "../../repository/git/diff.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { readBlobs } from "../../repository/git/trees.ts";
import { isCode } from "../../repository/replay/roles.ts";
import type { NamedTest } from "./citations.ts";
import { TestNames } from "./test-names.ts";
import { type DeclaredTest, testsDeclaredIn } from "./test-sources.ts";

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
  const blobs = await readBlobs(
    repository,
    code.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat()),
  );
  const declared = (id: string | undefined): DeclaredTest[] =>
    testsDeclaredIn(`${blobs.get(id ?? "") ?? ""}`);
  const edited = code.flatMap(({ path, before, after }) => {
    const sources = new Set(declared(before?.id).map(({ source }) => source.trim()));
    const changed = declared(after?.id).filter(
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
