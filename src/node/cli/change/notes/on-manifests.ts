// Notes on edits to a package.json that no run puts to the test.

import { isDeepStrictEqual } from "node:util";
import { type Text, text } from "../../../../core/lib/text.ts";
import type { ChangedText } from "../../../repository/git/blobs.ts";
import { entryPointsIn, packageJsonIn, scriptsIn } from "../../../repository/replay/package-json.ts";
import { listing } from "./listing.ts";
import { type ChangedTree, isEditedPackageJson } from "./packages/edited-manifests.ts";
import { unlockedDependencies } from "./packages/lock-files.ts";
import { changedFields } from "./packages/manifest-fields.ts";

/** The replay keeps today's entry points, and tests may come in by another than users do. */
const ENTRY_POINTS = text(
  "Changed entry points or published files, which the tests may not use",
  "改动的入口或发布文件（测试可能并未使用它们）",
);
const SCRIPTS = text("Old scripts that changed, or are gone", "已改动或已删除的原有脚本");

export async function notesOnManifests(known: ChangedTree, changed: readonly ChangedText[]): Promise<Text[]> {
  const manifests = changed.filter(isEditedPackageJson);
  const republished = manifests.flatMap(({ path, was, is }) =>
    isDeepStrictEqual(publishedParts(was), publishedParts(is)) ? [] : path,
  );
  const scripts = manifests.flatMap(({ path, was, is }) =>
    alteredScripts(was, is).map((name) => `"${name}" (${path})`),
  );
  return [
    ...listing(ENTRY_POINTS, republished),
    ...changedFields(changed),
    ...listing(SCRIPTS, scripts),
    ...(await unlockedDependencies(known, manifests)),
  ];
}

function publishedParts(text: string): unknown[] {
  return [entryPointsIn(text), packageJsonIn(text).files];
}

function alteredScripts(was: string, is: string): string[] {
  const now = new Map(scriptsIn(is));
  return scriptsIn(was).flatMap(([name, script]) => (now.get(name) === script ? [] : name));
}
