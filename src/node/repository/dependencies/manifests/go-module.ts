import type { Manifest } from "../manifest.ts";

const REQUIRE = /^\s*require\b\s*(?:\(([^)]*)\)|(.+))/gm;

export const goModule: Manifest = {
  path: /(?:^|\/)go\.mod$/,
  read: (text) =>
    [...text.replace(/\/\/.*/g, "").matchAll(REQUIRE)]
      .flatMap(([, block, line]) => (block ?? line ?? "").split("\n"))
      .flatMap((entry) => /[^\s"]+/.exec(entry)?.[0] ?? [])
      // Strip the major version ("/v2"), so that an upgrade is not a new dependency.
      .map((path) => path.replace(/[/.]v\d+$/, "")),
};
