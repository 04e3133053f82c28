import { posix } from "node:path";
import type { ClassifiedChange, ClassifiedFile } from "./classified-change.ts";
import { withoutLayout } from "./layout.ts";
import { packageJsonIn } from "./package-json.ts";
import type { Project } from "./project.ts";
import { isCode, marksPackage, roleOf } from "./roles.ts";
import { textsWith } from "./users.ts";

const MAY_HOLD_ALIASES = /(?:^|\/)(?:vite(?:st)?\.config\.[cm]?[jt]s|[jt]sconfig[\w.-]*\.json)$/;
const TABLE = /(?<=\b(?:alias|paths)"?\s*:\s*\{)[^{}]*/g;
/** What may stand around an alias's path. Any other code could alter the run. */
const AROUND_PATH = String.raw`(?:[\s()[\]]|(?:path\.)?(?:resolve|join)|fileURLToPath|new URL|\.pathname|,?\s*(?:__dirname|import\.meta\.(?:url|dirname)),?)*`;
const ENTRY = new RegExp(
  String.raw`(?<=^|,)\s*["']?([\w@~#$][\w/-]*?)(?:/\*)?["']?\s*:${AROUND_PATH}["']([\w./*-]+)["']${AROUND_PATH}(?=,|$)`,
  "g",
);
const PATH_IMPORT = /^import [\w\s{},*]+ from ["'](?:node:)?(?:path|url)["'];?/gm;
const EMPTY_TABLE = /(?:resolve:\{(?:alias:\{\})?\})|alias:\{\}|"paths":\{\}/g;

/**
 * Whether a config file only gained import aliases that the base's code never uses. Today's code needs them,
 * and they can't alter what the base's tests load, so the replay keeps today's file.
 */
export async function onlyGainsAliases(
  { repository, base, tree }: Project,
  { path, before, after }: ClassifiedFile,
  { textOf }: ClassifiedChange,
): Promise<boolean> {
  if (!MAY_HOLD_ALIASES.test(path) || before?.path !== path) return false;
  const gained = aliasesGained(textOf(before) ?? "", textOf(after) ?? "");
  for (const [name, target] of gained) {
    const manifests = await textsWith(name, { repository, tree, accepts: marksPackage });
    const member = manifests.find(({ text }) => packageJsonIn(text).name === name);
    // A package's name must lead into that package, or the tests would run other code than its users do.
    const reached = posix.join(posix.dirname(path), target);
    if (member && posix.relative(posix.dirname(member.path), reached).startsWith("..")) return false;
    const texts = await textsWith(name, { repository, tree: base.tree, accepts: isCode });
    const isImport = new RegExp(`["'\`]${name.replaceAll("$", "\\$")}["'\`/]`);
    if (texts.some(({ text }) => isImport.test(text))) return false;
  }
  return gained.size > 0;
}

/** From each new alias that leads to source, to its path. None if anything else differs. */
export function aliasesGained(was: string, is: string): Map<string, string> {
  const old = new Set(
    was.match(TABLE)?.flatMap((table) => [...table.matchAll(ENTRY)].map(([, name]) => name)),
  );
  const gained = new Map<string, string>();
  const withoutNew = is.replace(TABLE, (table) =>
    table.replace(ENTRY, (entry, name: string, target: string) => {
      const roles = [target, `${target}/`].map((path) => roleOf(posix.normalize(path)));
      if (old.has(name) || roles.includes("test")) return entry;
      gained.set(name, target);
      return "";
    }),
  );
  return normalised(withoutNew) === normalised(was) ? gained : new Map();
}

function normalised(text: string): string {
  return withoutLayout(text.replace(PATH_IMPORT, "")).replace(EMPTY_TABLE, "");
}
