import type { Manifest } from "../manifest.ts";

const PATH = /(?:^|\/)(?:[\w.-]*requirements[\w.-]*|requirements\/[^/]+)\.(?:txt|in)$/;
const INCLUDE = /^(?:-r|--requirement)[\s=]*(\S+)/;
/** An option line, such as `--index-url`. `-e` and `-r` are not settings, since they can add packages. */
const SETTING = /^-(?!e\b|-editable\b|r|-requirement\b)/;

/** The project that a requirement such as `Foo_Bar[extra]>=2` names, in normal form. An address stays whole. */
export function projectName(requirement: string): string {
  const [name] = /^\w[\w.-]*(?=\s*(?:[[(<>=!~;@]|--|$))/.exec(requirement.trim()) ?? [];
  return name?.toLowerCase().replace(/[-_.]+/g, "-") ?? requirement.trim();
}

export const requirements: Manifest = {
  path: PATH,
  read: (text) =>
    text
      .replace(/\\\r?\n/g, " ")
      .split("\n")
      .map((line) => line.replace(/(?:^|\s)#.*/s, "").trim())
      // An included file that has a manifest's name is read in its own right.
      .filter((line) => line && !SETTING.test(line) && !PATH.test(INCLUDE.exec(line)?.[1] ?? ""))
      .map(projectName),
};
