import { posix } from "node:path";
import { packagesAmong } from "../../../repository/replay/roles.ts";

const ABSOLUTE = /^(?:[A-Za-z]:)?\//;
const DEPENDENCY = /(?:^|\/)(?:node_modules|site-packages|vendor)\//;

/**
 * Maps a path in a coverage report to a file of the repository, if exactly one matches. A reported path may
 * be absolute, relative, or prefixed with a package's name. `folders` are the likely bases of a relative
 * path, the likeliest first.
 */
export function locatorFor(
  root: string,
  files: ReadonlySet<string>,
  folders: readonly string[],
): (reported: string) => string | undefined {
  const top = `${withSlashes(root)}/`;
  const starts = folders
    .map((folder) => `${withSlashes(folder)}/`.replace(top, ""))
    .filter((folder) => !ABSOLUTE.test(folder) || folder === "/");
  const packages = packagesAmong(files);
  const byName = new Map<string, string[]>();
  for (const file of files) {
    const namesakes = byName.get(posix.basename(file)) ?? [];
    namesakes.push(file);
    byName.set(posix.basename(file), namesakes);
  }

  const fromFolders = (path: string): string | undefined =>
    starts.map((folder) => posix.join(".", folder, path)).find((file) => files.has(file));

  function endingWith(path: string): string | undefined {
    const fitting = byName.get(posix.basename(path))?.filter((file) => file.endsWith(`/${path}`)) ?? [];
    const nearest = starts.map((folder) =>
      fitting.filter((file) => `/${file}`.startsWith(posix.join("/", folder))),
    );
    const candidates = nearest.find((near) => near.length > 0) ?? [];
    return candidates.length === 1 ? candidates[0] : undefined;
  }

  function inOnePackage(path: string): string | undefined {
    const fitting = [...packages].map((folder) => posix.join(folder, path)).filter((file) => files.has(file));
    return fitting.length === 1 ? fitting[0] : undefined;
  }

  return (reported) => {
    const path = posix.normalize(withSlashes(reported));
    if (path.startsWith(top)) return files.has(path.slice(top.length)) ? path.slice(top.length) : undefined;
    const whole = ABSOLUTE.test(path) ? undefined : (fromFolders(path) ?? endingWith(path));
    if (whole || DEPENDENCY.test(path)) return whole;
    // Drop leading folders only where they may be a container's mount point or a Go module's name.
    if (!ABSOLUTE.test(path) && !path.endsWith(".go")) return undefined;
    const endings = path.split("/").map((_, index, parts) => parts.slice(index + 1).join("/"));
    return endings.map((ending) => fromFolders(ending) ?? inOnePackage(ending)).find(Boolean);
  };
}

function withSlashes(path: string): string {
  return path
    .replace(/^file:\/\//, "")
    .replaceAll("\\", "/")
    .replace(/\/$/, "");
}
