// Notes on the fields of a manifest that matter to a package's users, and not to its tests.

import { isDeepStrictEqual } from "node:util";
import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import { type Text, text } from "../../../../../core/lib/text.ts";
import type { ChangedText } from "../../../../repository/git/blobs.ts";
import { packageJsonIn } from "../../../../repository/replay/package-json.ts";
import { listing } from "../listing.ts";

/** The fields that have notes of their own, and those that only describe the package. */
const PASSED_OVER =
  /^(?:scripts|(?:dev|optional)?[dD]ependencies|main|module|bin|exports|files|description|keywords|author|contributors|homepage|bugs|repository|funding)$/;
/** As Cargo.toml, pyproject.toml and go.mod name their package, and the oldest version of their language. */
const OTHER_FIELD = /^(rust-version|requires-python|go|module|name)[ ="']+([^"'\r\n]+)/gm;
const FIELDS = text(
  "Changed fields of manifests, which the tests may not show",
  "清单中改动的字段（测试可能体现不出它们）",
);

export function changedFields(manifests: readonly ChangedText[]): Text[] {
  const places = manifests.flatMap(({ path, before, after, ...texts }) => {
    if (!before || !after) return [];
    const [was, is] = [fieldsOf(path, texts.was), fieldsOf(path, texts.is)];
    const fields = Object.keys({ ...was, ...is })
      .filter((name) => !isDeepStrictEqual(was[name], is[name]))
      .filter((name) => name !== "version" || isLowered(`${was.version}`, `${is.version}`));
    return fields.length > 0 ? `${fields.map((name) => JSON.stringify(name)).join(" ")} (${path})` : [];
  });
  return listing(FIELDS, places);
}

function fieldsOf(path: string, manifest: string): Record<string, unknown> {
  if (path.endsWith("package.json"))
    return Object.fromEntries(
      Object.entries(packageJsonIn(manifest)).filter(([name]) => !PASSED_OVER.test(name)),
    );
  // Later tables have a `name` too, so the first one wins.
  return Object.fromEntries(
    [...manifest.matchAll(OTHER_FIELD)].reverse().map(([, name, value]) => [name, value]),
  );
}

function isLowered(was: string, is: string): boolean {
  return valid(was) !== null && valid(is) !== null && compare(is, was) < 0;
}
