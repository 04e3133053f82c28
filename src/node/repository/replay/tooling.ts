import { posix } from "node:path";
import type { Command } from "../runs/run.ts";
import type { BaseFiles } from "./base-files.ts";
import { packageJsonIn } from "./package-json.ts";
import { isCode } from "./roles.ts";

const PREFIX = String.raw`^[\s@+-]*(?:(?:\w+=\S*|env|exec|npx|(?:uv|poetry) run)\s+)*`;
const INTERPRETER = String.raw`(?:\S*(?:node|tsx|python[\d.]*|\b(?:ba|z)?sh|ruby|perl|php)|source|\.|(?:go|deno|bun) run|\$[({](?:PY\w*|NODE|SHELL)[)}])`;
const PROGRAM = new RegExp(String.raw`${PREFIX}(?:${INTERPRETER}\s+(?:-\S+\s+)*)?["']?([^\s"']+)`);
/** A program that is fed input, or whose output is examined, is the thing under test. */
const IS_EXAMINED = /<|\|\s*(?:diff|cmp|grep)\b|>\s*(?!\/dev\/null|&)\S/;
const LOADING_OPTION =
  /\s(?:-[rcp]|--(?:config|require|import|loader|file|[\w-]*(?:setup|reporter)[\w-]*))[=\s]["']?([^\s"']+)/gi;
const LOADING_KEY =
  /\b(?:\w*setup\w*|\w*teardown|require|extends|preset|reporters?|\w*(?:runner|environment|sequencer|processor|resolver|serializers))["']?\s*[:=]\s*(\[[^\]]*\]|\S+)/gi;
const SCRIPT = /\.(?:[cm]?[jt]sx?|py|(?:ba|z)?sh|rb|pl|php)$/;
export const TOOL_FOLDER = /^(?:.*\/)?(?:scripts?|tools?|tooling|ci|hack|tasks|xtask)\//;
export const STARTS_RUNNER =
  /(?:^|[\s/])(?:mocha|jest|vitest|ava|pytest|-m unittest|(?:go|cargo) test|(?:node|tsx)\b.* --test)(?:\s|$)/;
/** Linters and formatters by their own names: a script called `lint` may check types too, and dtslint does. */
export const STARTS_LINTER = new RegExp(
  String.raw`${PREFIX}(?:\S*bin/)?(?:python[\d.]* -m |cargo |go |deno |(?:pnpm|yarn|bundle)(?: exec)? )?(?:(?!dtslint)[a-z-]+(?:lint|fmt)|fmt|ruff|flake8|black|isort|xo|standard|biome|prettier|clippy|vet|rubocop)(?:\s[^|]*)?$`,
);
export const RUNS_NOTHING = /^[\s@]*(?:#|echo\b)|\b(?:install|add)\s/;
export const PRODUCT_FOLDER = /(?:^|\/)(?:src|lib|bin|cmd|app)\//;

/** Tells which files the commands run, or load as configuration. They belong to the checks, not to the product. */
export function toolingOf(commands: readonly Command[], base: BaseFiles): (path: string) => boolean {
  const used = new Set<string>();
  const use = (folder: string, written: string): void => {
    const path = posix.join(folder, written.replace("<rootDir>", "."));
    // Python names a module with dots.
    used.add(path).add(posix.join(folder, written.replaceAll(".", "/")));
  };
  for (const { line, folder } of stepsOf(commands, base)) {
    for (const [, path = ""] of line.matchAll(LOADING_OPTION)) use(folder, path);
    const tool = toolOf(line);
    if (tool) use(folder, tool);
  }
  for (const path of base.settings) {
    for (const [, value = ""] of base.read(path).matchAll(LOADING_KEY)) {
      const isEntryPoint = path.endsWith("package.json") && !/setup|test/i.test(value);
      if (!isEntryPoint)
        for (const written of value.match(/[\w.<>/-]+/g) ?? []) use(posix.dirname(path), written);
    }
  }
  // A tool's own helpers and data lie beside it.
  const folders = [...used].flatMap((path) =>
    PRODUCT_FOLDER.test(path) ? [] : (TOOL_FOLDER.exec(path) ?? []),
  );
  return (path) => {
    if (folders.some((folder) => path.startsWith(folder))) return true;
    // Compiled source is never run directly, though its binary may share its name: `check.c` and `./check`.
    if (isCode(path) && !SCRIPT.test(path)) return false;
    return used.has(path) || used.has(path.replace(SCRIPT, "").replace(/\/__main__$/, ""));
  };
}

/** The single steps of the commands, and of the scripts and recipes that those may start. */
export function stepsOf(commands: readonly Command[], base: BaseFiles): Command[] {
  const seen = new Set<string>();
  const follow = ({ line, folder }: Command): Command[] => {
    if (seen.has(`${folder}\0${line}`)) return [];
    seen.add(`${folder}\0${line}`);
    return line.split(/&&|\|\||[;\n]/).flatMap((step) => {
      const tool = toolOf(step);
      const script = tool?.endsWith(".sh") ? [{ line: base.read(posix.join(folder, tool)), folder }] : [];
      const called = [...script, ...scriptsCalled(step, base), ...recipesCalled(step, folder, base)];
      return [{ line: step, folder }, ...called.flatMap(follow)];
    });
  };
  return commands.flatMap(follow);
}

/** The program that a step runs, unless that is the product. */
function toolOf(step: string): string | undefined {
  const program = PROGRAM.exec(step)?.[1];
  const isTool =
    program && (TOOL_FOLDER.test(program) || !(IS_EXAMINED.test(step) || PRODUCT_FOLDER.test(program)));
  return isTool ? program : undefined;
}

/** The scripts of package.json that a step may start, in any package. */
function scriptsCalled(step: string, base: BaseFiles): Command[] {
  if (!/\b(?:npm|pnpm|yarn|bun|turbo|nx|lerna|run-[sp]|concurrently|node --run)\b/.test(step)) return [];
  const words = step.split(/[\s"']+/).map((word) => word.replace(/^npm:/, ""));
  const isCalled = (name: string): boolean =>
    words.some((word) => word === name || (word.endsWith("*") && name.startsWith(word.replace(/\*+$/, ""))));
  return base.settings
    .filter((path) => posix.basename(path) === "package.json")
    .flatMap((path) =>
      Object.entries(packageJsonIn(base.read(path)).scripts ?? {})
        .filter(([name]) => isCalled(name) || isCalled(name.replace(/^(?:pre|post)/, "")))
        .map(([, line]) => ({ line: `${line}`, folder: posix.dirname(path) })),
    );
}

/** The Makefile recipes that a `make` step runs, each preceded by a `make` step for its prerequisites. */
function recipesCalled(step: string, folder: string, base: BaseFiles): Command[] {
  const [, words] = /(?:\bmake|\$\(MAKE\))(\s.*|$)/.exec(step) ?? [];
  if (words === undefined) return [];
  const makefile = ["GNUmakefile", "makefile", "Makefile"].map((name) => base.read(posix.join(folder, name)));
  const rules = [...makefile.join("\n").matchAll(/^(\w[^:=\n]*):(?!=)(.*)((?:\n\t.*)*)/gm)];
  const targets = words.split(/\s+/).filter((word) => /^\w[^=]*$/.test(word));
  const called = rules.filter(([, names = ""], index) =>
    targets.length === 0 ? index === 0 : names.split(/\s+/).some((name) => targets.includes(name)),
  );
  return called.map(([, , prerequisites = "", recipe]) => ({
    line: `${/(?:^|\s)\w/.test(prerequisites) ? `make ${prerequisites}` : ""}${recipe}`,
    folder,
  }));
}
