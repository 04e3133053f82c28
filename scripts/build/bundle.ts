// The package ships other people's libraries inside its own files, and their licences ask that a notice goes along.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type BuildOptions, type BuildResult, build } from "esbuild";

const NOTICES = "dist/THIRD-PARTY-LICENCES.txt";
const PACKAGE_FOLDER = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|notice|copying)/i;
const RULE = "=".repeat(80);

/** Pyodide's files are copied, not bundled. */
const shipped = new Set(["node_modules/pyodide"]);

/** esbuild's `build`, which also remembers the packages that went in. */
export async function bundle<Options extends BuildOptions>(
  options: Options,
): Promise<BuildResult<Options & { metafile: true }>> {
  const result = await build({ ...(options as BuildOptions), metafile: true });
  for (const { inputs } of Object.values(result.metafile.outputs)) {
    for (const path of Object.keys(inputs))
      for (const folder of path.match(PACKAGE_FOLDER) ?? []) shipped.add(folder);
  }
  return result as BuildResult<Options & { metafile: true }>;
}

/** Call it once everything is bundled. */
export async function writeNotices(): Promise<void> {
  const notices = await Promise.all([...shipped].sort().map(noticeOf));
  await writeFile(NOTICES, `nodcheck holds code from these packages.\n\n${notices.join("\n")}`);
}

async function noticeOf(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const files = (await readdir(folder)).filter((file) => LICENCE_FILE.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
  const heading = `${name} ${version} (${license}), https://www.npmjs.com/package/${name}`;
  return [RULE, heading, "", ...texts.map((text) => `${text.trim()}\n`)].join("\n");
}
