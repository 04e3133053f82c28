// Which members of a workspace the replay runs: the old ones that are still there, and the new ones.
import { existsSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { escapePattern } from "../probes/names.ts";
import type { ClassifiedChange } from "./classified-change.ts";
import { packageJsonIn, scriptsIn } from "./package-json.ts";

/** How npm, pnpm, Yarn, Turborepo, Lerna and Vitest are told to run one member. */
const SELECTOR = / (?:-w|-F|workspace|--(?:workspace|filter|scope|project))[ =](?:\.\/)?([\w@/.-]+)/g;
/** No operator of the shell, which could hide the failure of another step. */
const PLAIN_STEP = /^(?:npm|pnpm|yarn) [\w@/.:= -]+$/;

/**
 * The base's package.json, with today's version of each script that only gained new members. Without it, the old
 * tests that moved into one would be out of reach.
 */
export function withNewMembers(base: string, today: string, change: ClassifiedChange): string {
  const members = new Set(
    change.files
      .filter(({ path }) => posix.basename(path) === "package.json" && change.isInNewPackage(path))
      .flatMap(({ path, after }) => [posix.dirname(path), packageJsonIn(change.textOf(after) ?? "").name]),
  );
  if (members.size === 0) return base;
  const scripts = new Map(scriptsIn(today));
  return scriptsIn(base).reduce((text, [name, was]) => {
    const is = scripts.get(name) ?? was;
    const entry = new RegExp(
      String.raw`(?<="${escapePattern(name)}"\s*:\s*)${escapePattern(JSON.stringify(was))}`,
    );
    return withoutMembers(is, members) === was ? text.replace(entry, () => JSON.stringify(is)) : text;
  }, base);
}

/** Whether an entry of this manifest's workspace leads anywhere. A glob does if its folder is there. */
export function holdsMember(manifest: string, entry: string): boolean {
  const [folder = "", ...afterStar] = entry.split("*");
  return existsSync(join(dirname(manifest), folder, afterStar.length > 0 ? "" : basename(manifest)));
}

/** A step's only selectors are never dropped from it: they narrow a step that ran everything. */
function withoutMembers(script: string, members: ReadonlySet<unknown>): string {
  const steps = script.split(" && ").flatMap((step) => {
    const rest = step.replace(SELECTOR, (selector, member) => (members.has(member) ? "" : selector));
    if (rest === step || rest.search(SELECTOR) >= 0) return rest;
    return PLAIN_STEP.test(step) ? [] : step;
  });
  return steps.join(" && ");
}
