import { posix } from "node:path";
import type { ClassifiedChange, ClassifiedFile } from "./classified-change.ts";
import { withoutLayout } from "./layout.ts";
import type { Project } from "./project.ts";
import { isCode, roleOf } from "./roles.ts";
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
  { repository, base }: Project,
  { path, before, after }: ClassifiedFile,
  { textOf }: ClassifiedChange,
): Promise<boolean> {
  if (!MAY_HOLD_ALIASES.test(path) || before?.path !== path) return false;
  const names = aliasesGained(textOf(before) ?? "", textOf(after) ?? "");
  for (const name of names) {
    const texts = await textsWith(name, { repository, tree: base.tree, accepts: isCode });
    const isImport = new RegExp(`["'\`]${name.replaceAll("$", "\\$")}["'\`/]`);
    if (texts.some(({ text }) => isImport.test(text))) return false;
  }
  return names.length > 0;
}

/** The names of the new aliases that lead to source. None if anything else differs. */
export function aliasesGained(was: string, is: string): string[] {
  const old = new Set(
    was.match(TABLE)?.flatMap((table) => [...table.matchAll(ENTRY)].map(([, name]) => name)),
  );
  const names: string[] = [];
  const withoutNew = is.replace(TABLE, (table) =>
    table.replace(ENTRY, (entry, name: string, target: string) => {
      const roles = [target, `${target}/`].map((path) => roleOf(posix.normalize(path)));
      if (old.has(name) || roles.includes("test")) return entry;
      names.push(name);
      return "";
    }),
  );
  return normalised(withoutNew) === normalised(was) ? names : [];
}

function normalised(text: string): string {
  return withoutLayout(text.replace(PATH_IMPORT, "")).replace(EMPTY_TABLE, "");
}
