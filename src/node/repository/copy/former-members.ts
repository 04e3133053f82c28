// An install links a workspace's members by today's names and folders. An older tree's code imports them by the old ones.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersUpFrom } from "../../system/folders.ts";
import { packageJsonIn } from "../replay/package-json.ts";
import { type Roots, staysInCopy } from "./paths.ts";

const PACKAGE_NAME = /^(?:@[\w-][\w.-]*\/)?[\w-][\w.-]*$/;

/** Links each of the copy's packages that has since been renamed, moved or removed, unless its name is installed. */
export function linkFormerMembers(roots: Roots, packages: Iterable<string>): void {
  const { workTree, copy } = roots;
  for (const folder of packages) {
    const name = folder === "." ? undefined : nameAt(join(copy, folder));
    if (name === undefined || name === nameAt(join(workTree, folder))) continue;
    const link = foldersUpFrom(dirname(folder))
      .map((above) => join(copy, above, "node_modules"))
      .filter(existsSync)
      .map((installed) => join(installed, name))
      .at(-1);
    if (!link || existsSync(link) || !staysInCopy(roots, dirname(link))) continue;
    // A link to the folder that the package moved to leads nowhere in this tree.
    rmSync(link, { force: true });
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(copy, folder), link, "junction");
  }
}

function nameAt(folder: string): string | undefined {
  const manifest = join(folder, "package.json");
  const { name } = packageJsonIn(existsSync(manifest) ? readFileSync(manifest, "utf8") : "");
  return typeof name === "string" && PACKAGE_NAME.test(name) ? name : undefined;
}
