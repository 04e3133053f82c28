import type { Fact } from "../../../core/engine/change/change.ts";
import { withBothTexts } from "../git/blobs.ts";
import type { ChangedFile } from "../git/diff.ts";
import type { Repository } from "../git/repository.ts";
import { MODES } from "../git/trees.ts";
import type { Manifest } from "./manifest.ts";
import * as registry from "./manifests/registry.ts";

/** Manifests that are programs, or that no reader here knows. A change to one may add a dependency unseen. */
const UNREADABLE =
  /(?:^|\/)(?:setup\.(?:py|cfg)|Gemfile|Podfile|Cartfile|Package\.swift|mix\.exs|rebar\.config|pubspec\.yaml|deno\.jsonc?|jsr\.json|import_map\.json|bower\.json|environment\.ya?ml|pixi\.toml|conanfile\.(?:txt|py)|vcpkg\.json|packages\.config|paket\.dependencies|deps\.edn|project\.clj|package\.yaml|cpanfile|DESCRIPTION|Project\.toml|build\.zig\.zon|MODULE\.bazel|WORKSPACE|shard\.yml|\.gitmodules)$|\.(?:gradle(?:\.kts)?|versions\.toml|sbt|gemspec|podspec|cabal|opam|rockspec|nimble)$/;
const INSTALLED = /(?:^|\/)(?:node_modules|site-packages)\//;

export async function addedDependencies(
  repository: Repository,
  files: readonly ChangedFile[],
): Promise<Fact<"dependencies">> {
  const ours = files.filter(
    ({ path, before, after }) => after && after.id !== before?.id && !INSTALLED.test(path),
  );
  const known = ours.filter(({ path }) => manifestAt(path));
  const found: Fact<"dependencies"> = {
    added: [],
    unread: ours.map(({ path }) => path).filter((path) => UNREADABLE.test(path)),
  };
  for (const { path: file, before, after, was, is: text } of await withBothTexts(repository, known)) {
    const today = after?.mode === MODES.link ? undefined : dependencyNamesIn(file, text);
    const earlier = new Set(before && dependencyNamesIn(before.path, was));
    if (!today) found.unread.push(file);
    for (const name of new Set(today))
      if (!earlier.has(name)) found.added.push({ file, line: lineOf(name, text), name });
  }
  return found;
}

function manifestAt(path: string): Manifest | undefined {
  return Object.values(registry).find((manifest) => manifest.path.test(path));
}

/** Undefined if the text is malformed, or in UTF-16. */
export function dependencyNamesIn(path: string, text: string): string[] | undefined {
  try {
    return text.includes("\0") ? undefined : manifestAt(path)?.read(text);
  } catch {
    return undefined;
  }
}

/** The number of the first line that has the dependency's name as a whole word. */
function lineOf(name: string, text: string): number | undefined {
  const plain = (words: string): string =>
    ` ${words
      .toLowerCase()
      .replace(/[^\w@/.-]+/g, " ")
      .replaceAll("_", "-")} `;
  const wanted = plain(name.split(" ")[0]?.split(":").at(-1) ?? name);
  return text.split("\n").findIndex((line) => plain(line).includes(wanted)) + 1 || undefined;
}
