import { posix } from "node:path";
import { shellWord } from "../../../../core/lib/shell.ts";
import type { Candidates, Ecosystem } from "../ecosystem.ts";
import { contentOf, filesBelow, hasAny } from "../project-files.ts";

export const go: Ecosystem = {
  name: "go",
  detect(): Candidates {
    // `./...` stops at the edge of a module, so each of a workspace's is named.
    const used = contentOf("go.work").match(/(?<=^\s*(?:use\s+)?)\.[^\s]*/gm);
    const modules = used ?? (hasAny("go.mod") ? ["."] : []);
    if (modules.length === 0) return {};
    const packages = modules.map((folder) => shellWord(`${folder.replace(/\/$/, "")}/...`)).join(" ");
    return { lint: [`go vet ${packages}`], test: [`go test -v ${packages}`] };
  },
};

/** Names the modules inside this one, whose tests `./...` passes over, where no go.work lists them. */
export function adviceOnNestedModules(): string[] {
  if (!hasAny("go.mod") || hasAny("go.work")) return [];
  const nested = filesBelow(".", 3).filter(
    (path) => path.endsWith("/go.mod") && !/(?:^|\/)(?:testdata|vendor)\//.test(path),
  );
  return nested.map((path) => {
    const folder = shellWord(posix.dirname(path));
    return `${folder} is a Go module of its own, and is not checked. To check it, add \`cd ${folder} && go test -v ./...\` to "run", with a criterion that it succeeds.`;
  });
}
