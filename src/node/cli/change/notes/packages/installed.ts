// What is installed in node_modules, against what the manifests ask for. No run installs anything.

import { join, posix } from "node:path";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { type Text, text } from "../../../../../core/lib/text.ts";
import type { ChangedText } from "../../../../repository/git/blobs.ts";
import { installedFor, manifestIn, packageJsonIn } from "../../../../repository/replay/package-json.ts";
import { listing } from "../listing.ts";
import { newRanges } from "./edited-manifests.ts";

const OTHER_VERSION = text(
  "Changed dependencies that are installed in another version, which is the one that ran",
  "改动后的依赖与已安装的版本不符（运行的是已安装的版本）",
);
const NOT_INSTALLED = text("New dependencies that are not installed", "尚未安装的新依赖");

export function otherVersions(root: string, manifests: readonly ChangedText[]): Text[] {
  const places = manifests.flatMap((manifest) =>
    newRanges(manifest).flatMap(([name, range]) => {
      const found = installedFor(join(root, posix.dirname(manifest.path)), name);
      const version = found && versionAt(found);
      return version && excludes(range, version) ? `${name} ${version}, not ${range} (${manifest.path})` : [];
    }),
  );
  return [
    ...listing(OTHER_VERSION, places),
    ...listing(
      NOT_INSTALLED,
      manifests.flatMap((manifest) => notInstalled(root, manifest)),
    ),
  ];
}

/** Where none of a package's dependencies is found, it is installed in some other way, or not at all. */
function notInstalled(root: string, manifest: ChangedText): string[] {
  const { path, is } = manifest;
  const isInstalled = (name: string): boolean =>
    installedFor(join(root, posix.dirname(path)), name) !== undefined;
  const { dependencies, devDependencies } = packageJsonIn(is);
  const needed = Object.keys({ ...(dependencies as object), ...(devDependencies as object) });
  const missing = newRanges(manifest).filter(([name]) => needed.includes(name) && !isInstalled(name));
  return missing.length > 0 && needed.some(isInstalled) ? missing.map(([name]) => `${name} (${path})`) : [];
}

/** `*` takes a workspace's member at any version, and `workspace:` and the like are no ranges. */
export function excludes(range: string, version: string): boolean {
  return range !== "*" && validRange(range) !== null && !satisfies(version, range);
}

function versionAt(folder: string): string | undefined {
  const { version } = packageJsonIn(manifestIn(folder));
  return typeof version === "string" ? version : undefined;
}
