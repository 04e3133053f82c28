import { posix } from "node:path";
import type { ClassifiedChange } from "./classified-change.ts";
import type { Original } from "./follow-moves.ts";
import { renamedInternalExports } from "./internal-exports.ts";
import { moduleOf } from "./moves.ts";

/** Statements that import names from a module, in Python, JavaScript and Rust. */
const IMPORTS = [
  /^[ \t]*from (?<module>[\w.]+) import (?:\((?<names>[\w\s,]+)\)|(?<bare>[\w ,]+)$)/dgm,
  /^[ \t]*(?:import|const|let|var) \{(?<names>[\w\s,:$]+)\} (?:from |= require\()["'](?<module>[^"']+)["']\)?;?$/dgm,
  /^[ \t]*use \w+::(?<module>\w+(?:::\w+)*)::(?:\{(?<names>[\w\s,]+)\}|(?<bare>\w+));$/dgm,
];
/** A name that is declared or assigned at the top level, or bound by `as`. */
const DEFINITION =
  /(?<=^(?:\S.*? )?(?:def|class|function\*?|const|let|var|fn|struct|enum|trait|type|interface|static) |^(?:module\.)?exports\.|\bas )\w+|^\w+(?= *[:=])/gm;
/** A name that leaves a package's entry point is gone for its users. */
const ENTRY_POINT = /(?:^|\/)(?:index|__init__|lib)\.\w+$/;
const RELATIVE = /^\.\.?\//;

/** A function, class or constant that left one source file, and how today's tests import it from another. */
export interface MovedDefinition {
  name: string;
  from: string;
  module: string;
  importer: string;
  /** Set if it stayed in its file, under this name. */
  renamedTo?: string;
}

export function movedDefinitions({ files, textOf, readBase }: ClassifiedChange): MovedDefinition[] {
  const imports = files
    .filter(({ role }) => role === "test")
    .flatMap(({ path, after }) =>
      IMPORTS.flatMap((pattern) => [...(textOf(after) ?? "").matchAll(pattern)]).flatMap((statement) =>
        entriesOf(statement).map((entry) => ({
          name: nameIn(entry),
          module: `${statement.groups?.module}`,
          importer: path,
        })),
      ),
    );
  const sources = (imports.length > 0 ? files : [])
    .filter(({ role }) => role === "source")
    .map(({ path, before, after }) => ({
      path,
      from: before?.path ?? path,
      was: textOf(before) ?? "",
      is: textOf(after) ?? "",
    }));
  return sources
    .filter(({ from }) => !ENTRY_POINT.test(from))
    .flatMap((source) => {
      const { path, from, was, is } = source;
      const renamed = renamedInternalExports(source, readBase).flatMap(([name, renamedTo]) =>
        imports
          .filter((found) => found.name === renamedTo && isModule(found.module, found.importer, path))
          .map((found) => ({ ...found, name, from, renamedTo })),
      );
      const [had, has] = [new Set(was.match(DEFINITION)), new Set(is.match(DEFINITION))];
      const moved = imports
        .filter(({ name }) => had.has(name) && !has.has(name))
        .filter(({ name, module, importer }) =>
          // If the target module already defined this name, the definition did not move there.
          sources.some(
            (to) => isModule(module, importer, to.path) && !to.was.match(DEFINITION)?.includes(name),
          ),
        )
        .map((found) => ({ ...found, from }));
      return [...moved, ...renamed];
    });
}

/** The base's text, importing each moved definition from where it is now. */
export function followDefinitions({ text, from: path }: Original, moved: readonly MovedDefinition[]): string {
  const follow = (statement: RegExpExecArray): string => {
    const old = `${statement.groups?.module}`;
    const byModule = new Map<string, string[]>();
    let isRenamed = false;
    for (const entry of entriesOf(statement)) {
      const move = moved.find(({ name, from }) => name === nameIn(entry) && isModule(old, path, from));
      const module = move ? spelledFrom(path, move) : old;
      const now = move?.renamedTo ? aliased(entry, move.renamedTo, statement[0]) : entry;
      isRenamed ||= now !== entry;
      byModule.set(module, [...(byModule.get(module) ?? []), now]);
    }
    if (!isRenamed && byModule.size === 1 && byModule.has(old)) return statement[0];
    return [...byModule].map(([module, entries]) => rewritten(statement, module, entries)).join("\n");
  };
  const statements = moved.length > 0 ? IMPORTS.flatMap((pattern) => [...text.matchAll(pattern)]) : [];
  return statements
    .sort((a, b) => b.index - a.index)
    .reduce(
      (all, found) => all.slice(0, found.index) + follow(found) + all.slice(found.index + found[0].length),
      text,
    );
}

function entriesOf({ groups }: RegExpExecArray): string[] {
  return (groups?.names ?? groups?.bare ?? "").match(/[^\s,](?:[^,]*[^\s,])?/g) ?? [];
}

function nameIn(entry: string): string {
  return entry.replace(/^type |[\s:].*/gs, "");
}

/** The test goes on using the old name, so that nothing in it changes but the import. */
function aliased(entry: string, name: string, statement: string): string {
  const alias = /^\w+$/.test(entry) ? `${/^\s*import/.test(statement) ? " as" : ":"} ${entry}` : "";
  return entry.replace(nameIn(entry), name) + alias;
}

function isModule(module: string, importer: string, path: string): boolean {
  if (RELATIVE.test(module)) return moduleOf(posix.join(posix.dirname(importer), module)) === moduleOf(path);
  const written = module.replace(/\.[cm]?[jt]sx?$/, "").match(/[\w-]+/g) ?? [];
  return `/${moduleOf(path)}`.endsWith(`/${written.join("/")}`);
}

function spelledFrom(path: string, { module, importer }: MovedDefinition): string {
  if (!RELATIVE.test(module)) return module;
  const target = posix.join(posix.dirname(importer), module);
  return posix.relative(posix.dirname(path), target).replace(/^(?!\.\.\/)/, "./");
}

/** The same statement in the same style, for another module and other names. */
function rewritten(
  { 0: statement, index, indices, groups }: RegExpExecArray,
  module: string,
  entries: string[],
): string {
  const list = (groups?.names ?? groups?.bare ?? "").replace(/\S(?:.*\S)?/s, () => entries.join(", "));
  const parts = [
    { span: indices?.groups?.module ?? [0, 0], text: module },
    { span: indices?.groups?.names ?? indices?.groups?.bare ?? [0, 0], text: list },
  ] as const;
  return parts
    .toSorted((a, b) => b.span[0] - a.span[0])
    .reduce(
      (all, { span, text }) => all.slice(0, span[0] - index) + text + all.slice(span[1] - index),
      statement,
    );
}
