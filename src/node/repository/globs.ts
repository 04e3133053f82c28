import picomatch from "picomatch";

/** Whether a path fits one of the globs, or lies in a folder that does. An empty glob is the repository's top. */
export function withinAny(globs: readonly string[] = []): (path: string) => boolean {
  const bare = globs.map((glob) => glob.replace(/^\.\/|\/$/g, "") || "**");
  return picomatch(
    bare.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
}
