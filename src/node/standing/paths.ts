import { existsSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, parse, resolve, sep } from "node:path";
import { entryAt } from "../system/files.ts";

/** Linux's own limit on the symbolic links in one path. */
const MOST_LINKS = 40;
const SEPARATORS = sep === "/" ? "/" : /[\\/]/;

export function expandHome(path: string): string {
  return path === "~" || path.startsWith("~/") ? homedir() + path.slice(1) : path;
}

/**
 * Where a write to `path` would land. Unlike `fs.realpath`, it answers for a file that is not there yet,
 * and follows a link that points at one.
 */
export function realPath(path: string, cwd: string): string {
  return existingRealPath(isAbsolute(path) ? path : cwd + sep + path) ?? followLinks(path, cwd);
}

/** The fast path, for a file that exists. */
function existingRealPath(path: string): string | undefined {
  try {
    return existsSync(path) ? realpathSync.native(path) : undefined;
  } catch {
    // /dev/stdout exists, but may lead to a pipe, which has no path.
    return undefined;
  }
}

function followLinks(path: string, cwd: string): string {
  let real = isAbsolute(path) ? parse(path).root : realPath(resolve(cwd), "");
  const ahead = namesIn(path).reverse();
  let links = 0;
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    const next = name === ".." ? dirname(real) : join(real, name);
    if (!entryAt(next)?.isSymbolicLink()) {
      real = next;
      continue;
    }
    if (++links > MOST_LINKS) throw new Error(`${path} leads through a loop of links.`);
    const target = readlinkSync(next);
    if (isAbsolute(target)) real = parse(target).root;
    ahead.push(...namesIn(target).reverse());
  }
  return real;
}

/** Whether a real path is `folder` or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function namesIn(path: string): string[] {
  return path.slice(parse(path).root.length).split(SEPARATORS);
}
