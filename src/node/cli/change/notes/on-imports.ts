// Notes on imports that may fail where no test loads them, or once the package is installed elsewhere.

import type { Text } from "../../../../core/lib/text.ts";
import { type ChangedText, withBothTexts } from "../../../repository/git/blobs.ts";
import { isScript } from "../../../repository/replay/roles.ts";
import type { KnownChange } from "../change-job.ts";
import { sourceMatcher } from "../paths.ts";
import { danglingImports } from "./packages/dangling-imports.ts";
import { droppedInPython } from "./packages/dropped-in-python.ts";
import { isEditedPackageJson } from "./packages/edited-manifests.ts";
import { undeclaredPackages } from "./packages/undeclared-packages.ts";

export async function notesOnImports(known: KnownChange, manifests: readonly ChangedText[]): Promise<Text[]> {
  const isSource = sourceMatcher(known, isScript);
  const changed = known.files.filter(({ path, after }) => after && isSource(path));
  // A file that moved may have left behind what it imports, so all its imports count as new.
  const scripts = (await withBothTexts(known.repository, changed)).map((script) =>
    script.before?.path === script.path ? script : { ...script, was: "" },
  );
  const found = await Promise.all([
    undeclaredPackages(known, scripts, manifests.filter(isEditedPackageJson)),
    droppedInPython(known, manifests),
    danglingImports(known, scripts),
  ]);
  return found.flat();
}
