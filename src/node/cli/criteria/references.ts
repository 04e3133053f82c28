import { resolve, sep } from "node:path";
import { Failure } from "../../system/failure.ts";
import type { Files } from "./files.ts";
import { WILDCARD } from "./locate.ts";

export interface Located {
  path: string;
  /** What follows `#`. */
  selector?: string;
}

/** The files that a reference names: `FILE` or `FILE#SELECTOR`, where FILE may be a glob. */
export async function locateAll(reference: string, folder: string, files: Files): Promise<Located[]> {
  const { path, selector } = locate(reference, folder, files);
  const pattern = reference.slice(0, selector === undefined ? undefined : -selector.length - 1);
  if (files.exists(path) || !WILDCARD.test(pattern)) return [{ path, selector }];
  const { default: picomatch } = await import("picomatch");
  const { base, glob } = picomatch.scan(pattern);
  const [top, fits] = [resolve(folder, base), picomatch(glob || "/", { dot: true })];
  const depth = glob.includes("**") ? Number.POSITIVE_INFINITY : glob.split("/").length;
  const paths = files
    .under(top, depth)
    .filter((found) => fits(found.slice(top.length + 1).replaceAll(sep, "/")));
  if (paths.length === 0) throw new Failure(`No file fits ${pattern}. Check the path.`);
  return paths.sort().map((found) => ({ path: found, selector }));
}

/** A `#` starts a selector, unless a file is really called that. */
function locate(reference: string, folder: string, { exists }: Pick<Files, "exists">): Located {
  const at = (name: string): string => (name === "-" ? name : resolve(folder, name));
  const marks = [...reference.matchAll(/(?<=.)#/g)].map(({ index }) => index);
  if (marks.length === 0 || exists(at(reference))) return { path: at(reference) };
  const mark = marks.findLast((index) => exists(at(reference.slice(0, index)))) ?? (marks[0] as number);
  return { path: at(reference.slice(0, mark)), selector: reference.slice(mark + 1) };
}
