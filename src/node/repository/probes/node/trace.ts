import { readFileSync } from "node:fs";
import type { Profiler, Session } from "node:inspector";
import { SourceMap } from "node:module";
import { fileURLToPath } from "node:url";
import { type ProbeChannel, quietly } from "../channel.ts";

const INLINE_MAP = /sourceMappingURL=data:application\/json[^,]*,([\w+/=]+)/g;
/** pnpm installs a package of the project's own here. */
const LOCAL_PACKAGE = /\/\.pnpm\/[^/]*file\+/;

/** Reports loaded files through the inspector, which sees both modules and code that a runner compiled. */
export function traceLoads({ settings, send }: ProbeChannel): void {
  // The "" root covers every other folder, since any may hold another checkout of the project.
  const roots = [settings.workTree, settings.copy, ""].map((root) => `${root}/`);
  const session = connect();
  session.on("Debugger.scriptParsed", ({ params }) => {
    const file = pathOf(params.url);
    const isOwn = roots.some(
      (root) => file.startsWith(root) && !file.includes("/node_modules/", root.length - 1),
    );
    const isInstalledCopy = settings.installedCopies?.some((folder) => file.startsWith(folder));
    if (isOwn || isInstalledCopy || LOCAL_PACKAGE.test(file)) send({ type: "loaded", file });
  });
}

/** Says, as the process ends, how often each traced file was loaded, and each of its lines ran. */
export function traceLines({ settings, send }: ProbeChannel): void {
  const session = connect();
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  const report = ({ url, scriptId, functions }: Profiler.ScriptCoverage): void => {
    const file = pathOf(url);
    if (!settings.tracedFiles?.includes(file)) return;
    session.post("Debugger.getScriptSource", { scriptId }, (_, script) => {
      const counted = quietly(() => countLines(file, script.scriptSource, functions));
      if (counted) send({ type: "lines", file, ...counted });
    });
  };
  process.on("exit", () =>
    session.post("Profiler.takePreciseCoverage", (_, coverage) => coverage?.result.forEach(report)),
  );
  // Runners end their workers with a signal.
  if (process.send) process.on("SIGTERM", () => process.exit());
}

function connect(): Session {
  // Loaded only here, since most runs trace nothing and Node can be built without it.
  const session: Session = new (require("node:inspector").Session)();
  session.connect();
  session.post("Debugger.enable");
  session.post("Debugger.setSkipAllPauses", { skip: true });
  return session;
}

function pathOf(url: string): string {
  return url.startsWith("file:") ? (quietly(() => fileURLToPath(url)) ?? url) : url;
}

/** Undefined if the script was compiled from the file with no map to lead back to it. */
function countLines(
  file: string,
  script: string,
  functions: readonly Profiler.FunctionCoverage[],
): { counts: [number, number][]; loads: number } | undefined {
  const encodedMap = [...script.matchAll(INLINE_MAP)].at(-1)?.[1];
  const ownText = encodedMap ?? readFileSync(file, "utf8");
  const start = script.lastIndexOf(ownText);
  if (start < 0) return undefined;
  // A loader wraps the whole file, with its map, in a function that it calls once for each load.
  const wrapper = functions
    .flatMap(({ ranges }) => ranges.slice(0, 1))
    .findLast(({ startOffset, endOffset }) => startOffset <= start && endOffset >= start + ownText.length);
  const map = encodedMap && new SourceMap(JSON.parse(Buffer.from(encodedMap, "base64").toString()));
  // Ranges come outermost first, so the last to cover a place holds its count.
  const countAt = new Uint32Array(script.length);
  for (const { startOffset, endOffset, count } of functions.flatMap(({ ranges }) => ranges)) {
    countAt.fill(count, startOffset, endOffset);
  }
  let offset = 0;
  const counts = script.split("\n").flatMap((text, index): [number, number][] => {
    const column = text.search(/[^\s{}()[\];,]/);
    const count = countAt[offset + column] ?? 0;
    offset += text.length + 1;
    if (column < 0 || /^\s*(?:\/[/*]|\*)/.test(text)) return [];
    if (!map) return [[index + 1, count]];
    const origin = map.findEntry(index, column);
    return "originalLine" in origin && origin.generatedLine === index
      ? [[origin.originalLine + 1, count]]
      : [];
  });
  return { counts, loads: wrapper?.count ?? 1 };
}
