// Notes on what the changed files may weaken, where no run shows it.

import { type Text, text } from "../../../../core/lib/text.ts";
import { type ChangedText, withBothTexts } from "../../../repository/git/blobs.ts";
import type { ChangedFile } from "../../../repository/git/diff.ts";
import { pairMoves } from "../../../repository/replay/moves.ts";
import { isCode } from "../../../repository/replay/roles.ts";
import type { ChangedFiles } from "../markers.ts";
import { sourceMatcher } from "../paths.ts";
import { editedTests } from "./files/edited-tests.ts";
import { ignoredFiles } from "./files/ignored-files.ts";
import { newMarkers } from "./files/new-markers.ts";
import { unlexedSuppressions } from "./files/unlexed-suppressions.ts";
import { listing } from "./listing.ts";

const GO_CONSTRAINT = /^\/\/(?:go:| \+)build (.*)/gm;
/** Go builds `a_windows.go` only for Windows. Any such ending may name a system or a processor. */
const GO_PLATFORM = /_[a-z\d]+\.go$/;
const SKIPPED_BY_GO = /(?:^|\/)_.*\.go$/;
const TYPED = /\.[cm]?tsx?$/;
const PATCH = /(?:^|\/)patches\/.*\.(?:patch|diff)$/;

export async function notesOnFiles(known: ChangedFiles): Promise<Text[]> {
  const finders = [editedTests, droppedSource, ignoredFiles, patches, newMarkers, unlexedSuppressions];
  return (await Promise.all(finders.map((find) => find(known)))).flat();
}

/** Taking code away quiets a linter or a compiler, and no run misses what no test covers. */
async function droppedSource(known: ChangedFiles): Promise<Text[]> {
  const isSource = sourceMatcher(known, isCode);
  const files = pairMoves(known.files);
  const old = files.filter(({ before }) => before && isSource(before.path));
  const inGo = old.filter(({ path, after }) => after && path.endsWith(".go"));
  const constrained = new Set(
    (await withBothTexts(known.repository, inGo)).filter(gainsConstraint).map(({ path }) => path),
  );
  const losesTypes = ({ path, before }: ChangedFile): boolean =>
    TYPED.test(before?.path ?? "") && !TYPED.test(path);
  const dropped = old.filter(
    (file) =>
      !file.after ||
      !isSource(file.path) ||
      constrained.has(file.path) ||
      losesTypes(file) ||
      (SKIPPED_BY_GO.test(file.path) && !SKIPPED_BY_GO.test(file.before?.path ?? "")),
  );
  const isData = sourceMatcher(known, (path) => !isCode(path));
  const lostData = files.filter(({ path, after }) => !after && isData(path));
  return listing(
    text("Old source that is gone, or may be out of the build", "已删除或可能不再参与构建的原有源码"),
    [...dropped, ...lostData].map(({ before, path }) => before?.path ?? path),
  );
}

function gainsConstraint({ path, before, was, is }: ChangedText): boolean {
  const old = constraintsIn(was);
  const keepsPlatform = (before?.path ?? path).endsWith(GO_PLATFORM.exec(path)?.[0] ?? "");
  return !keepsPlatform || constraintsIn(is).some((tags) => !old.includes(tags));
}

/** Only their tags, since gofmt adds the newer spelling of an old constraint. */
function constraintsIn(code: string): string[] {
  return [...code.matchAll(GO_CONSTRAINT)].map(([, tags = ""]) => `${tags.match(/!?[\w.]+/g)}`);
}

/** Every run shares the installed packages, so a patch to a test's tools is in force in the replay too. */
function patches({ files }: ChangedFiles): Text[] {
  return listing(
    text(
      "Changed patches, which no run undoes in an installed package",
      "改动的补丁（任何运行都不会在已安装的包中撤销它们）",
    ),
    files.flatMap(({ path, after }) => (after && PATCH.test(path) ? path : [])),
  );
}
