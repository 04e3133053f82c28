import { text } from "../../../core/lib/text.ts";
import type { CodeSource } from "../../../core/signing/source.ts";
import { commitOf } from "../../repository/git/base.ts";
import { changedFiles } from "../../repository/git/diff.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { configures, marksPackage, roleOf } from "../../repository/replay/roles.ts";
import { listing } from "../change/notes/listing.ts";
import { notesOnFiles } from "../change/notes/on-files.ts";
import { notesOnManifests } from "../change/notes/on-manifests.ts";
import {
  changedManifests,
  droppedNames,
  isEditedPackageJson,
  newRanges,
} from "../change/notes/packages/edited-manifests.ts";
import { newlyUnpublished, noteOnUnpublished } from "../change/notes/packages/unpublished-imports.ts";
import { trailersSince } from "../disclose/trailers.ts";

const RANGES = text(
  "New or changed npm dependencies, which the sender may not have installed",
  "新增或改动的 npm 依赖（发送方可能并未安装它们）",
);
const DROPPED = text("Dropped npm dependencies", "已移除的 npm 依赖");
const SETTINGS = text("Changed settings and manifests", "改动的设置和清单");

/**
 * A record holds none of the notes that its sender was shown, nor what was disclosed. This finds again those that
 * the receiver's clone shows. It throws if the clone lacks the judged code.
 */
export async function changeNotes(
  repository: Repository,
  base: string,
  { tree, commit, head = commit }: CodeSource,
): Promise<string[]> {
  const files = await changedFiles(repository, base, tree);
  const manifests = await changedManifests({ repository, tree, files });
  const edited = manifests.filter(isEditedPackageJson);
  const ranges = edited.flatMap(newRanges).map(([name, range]) => `${name} ${range}`);
  const notes = [
    ...(await notesOnFiles({ repository, tree, files, config: {}, folder: "" })),
    ...(await notesOnManifests({ repository, tree, files }, manifests)),
    ...noteOnUnpublished(await newlyUnpublished({ repository, tree, files }, base)),
    ...listing(DROPPED, [...new Set(edited.flatMap(droppedNames))]),
    ...listing(RANGES, [...new Set(ranges)]),
  ];
  const trailers = (await commitOf(repository, head)) ? await trailersSince(repository, base, head) : [];
  const disclosed = trailers.flatMap(({ disclosures }) => disclosures);
  const settings = files
    .map(({ path }) => path)
    .filter((path) => configures(path, roleOf(path)) || marksPackage(path));
  return [
    ...[...notes, ...listing(SETTINGS, settings)].map(({ en }) => en),
    ...disclosed.map(({ file, reason }) => `Disclosed in a commit: ${file}: ${reason}`),
  ];
}
