import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { MEBIBYTE } from "../../system/files.ts";
import { copyFile } from "./copy-file.ts";
import { relink } from "./links.ts";
import { type Roots, relativeInside } from "./paths.ts";

/** These hold packages, or links to them. The other folders that start with a dot are caches. */
const CONTAINER = /^(?:@.+|\.bin|\.pnpm)$/;
const FROM_SHIM = /"\$basedir\/(\.\.\/[^"]+)"/g;

export interface Mirror extends Roots {
  /** The installed packages to copy, since a link to them would lead on to the work tree's code. */
  dependents: ReadonlySet<string>;
}

/**
 * Makes a real folder with a link to each third-party package. A link to the whole of it would take a
 * workspace's own packages from the work tree, and let tools write their caches there.
 */
export function mirrorNodeModules(roots: Mirror, from: string, to: string): void {
  mkdirSync(to);
  const source = realpathSync(from);
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const [inner, copied] = [join(source, entry.name), join(to, entry.name)];
    if (entry.isSymbolicLink()) mirrorLink(roots, inner, copied);
    else if (entry.isFile() && basename(source) === ".bin") copyShim(roots, inner, copied);
    else if (entry.isFile()) copyFile(inner, copied, statSync(inner));
    else if (CONTAINER.test(entry.name)) mirrorNodeModules(roots, inner, copied);
    else if (roots.dependents.has(inner)) cpSync(inner, copied, { recursive: true, verbatimSymlinks: true });
    else if (!entry.name.startsWith(".")) symlinkSync(inner, copied, "junction");
  }
}

/** pnpm's scripts find their package by a relative path. One to a store outside the project is wrong in a copy. */
function copyShim({ workTree }: Roots, from: string, to: string): void {
  const entry = statSync(from);
  const script = entry.size < MEBIBYTE ? readFileSync(from, "utf8") : "";
  const homes = [workTree, dirname(dirname(from))];
  const relinked = script.replace(FROM_SHIM, (written, path: string) => {
    const target = resolve(dirname(from), path);
    const isInside = homes.some((home) => relativeInside(home, target) !== undefined);
    return isInside ? written : `"${target.replace(/[\\$`"]/g, "\\$&")}"`;
  });
  if (relinked === script) copyFile(from, to, entry);
  else writeFileSync(to, relinked, { mode: entry.mode });
}

function mirrorLink(roots: Roots, from: string, to: string): void {
  const text = readlinkSync(from);
  const target = resolve(dirname(from), text);
  // A link in .bin must resolve through the copy's node_modules, since its package may be a workspace member.
  const isThirdParty = target.includes("/node_modules/") && basename(dirname(from)) !== ".bin";
  if (isThirdParty) symlinkSync(target, to);
  else relink(roots, from, to, text);
}
