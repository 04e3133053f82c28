import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse, stringify } from "smol-toml";
import { roleOf } from "./roles.ts";

type Table = Record<string, unknown>;

interface Format {
  read(text: string): unknown;
  write(table: Table, like: string): string;
  /** Matches the dotted keys that list dependencies. */
  dependencies: RegExp;
  /** Matches those that describe the code: its name, version and entry points. All others are settings. */
  code: RegExp;
}

const TOML = { read: parse, write: (table: Table): string => `${stringify(table)}\n` };

const FORMATS: Readonly<Record<string, Format>> = {
  "package.json": {
    read: JSON.parse,
    write: (table, like) => `${JSON.stringify(table, null, /^[ \t]+/m.exec(like)?.[0])}\n`,
    dependencies:
      /^(?:\w*[dD]ependencies(?:Meta)?|overrides|resolutions|pnpm|packageManager|engines|workspaces)$/,
    code: /^(?:name|version|type|main|module|browser|exports|imports|bin|types|typings|typesVersions|files|sideEffects|description|keywords|author|contributors|license|homepage|repository|bugs|funding|private|publishConfig)$/,
  },
  "pyproject.toml": {
    ...TOML,
    dependencies:
      /^(?:project\.(?:optional-)?dependencies|dependency-groups|build-system|tool\.uv|tool\.poetry\.(?:(?:dev-)?dependencies|group|extras))$/,
    code: /^(?:project|tool\.poetry)\.[^.]+$|^tool\.(?:setuptools(?:_scm)?|flit|maturin|(?:hatch|pdm)\.(?:build|version))$/,
  },
  "Cargo.toml": {
    ...TOML,
    dependencies:
      /^(?:(?:workspace\.)?(?:\w+-)?dependencies|target|patch|features|workspace\.(?:members|resolver))$/,
    code: /^(?:package\.(?!autotests$)[^.]+|workspace\.package|lib\.(?:name|path|crate-type|proc-macro)|bin|example|bench)$/,
  },
};
const MEMBERS = /^workspace(?:s|\.members)$/;

/** The texts of one manifest, from which to take each of its three parts. An absent one has none. */
export interface ManifestParts {
  dependencies?: string;
  code?: string;
  settings?: string;
  /** Whether a workspace's entry still leads to a package. If so, a list that dropped it gets it back. */
  isMember?(entry: string): boolean;
}

/**
 * Builds one manifest from parts of several versions. If the result equals a version, that text is returned
 * unchanged. If a version can't be parsed, the `settings` version is used whole.
 */
export function mixManifest(path: string, parts: ManifestParts): string | undefined {
  const format = FORMATS[posix.basename(path)];
  if (!format) return parts.settings;
  try {
    const texts = [parts.dependencies, parts.code, parts.settings];
    const tables = texts.map((text) => (text === undefined ? {} : format.read(text.replace(/^\uFEFF/, ""))));
    const mixed = mix({ ...format, isMember: parts.isMember }, "", tables) ?? {};
    // A parser's tables may have no prototype, which would make them unequal to ours.
    const same = tables.findIndex((table) =>
      isDeepStrictEqual(structuredClone(table), structuredClone(mixed)),
    );
    return same >= 0 ? texts[same] : format.write(mixed as Table, parts.dependencies ?? "");
  } catch {
    return parts.settings;
  }
}

type Rules = Format & Pick<ManifestParts, "isMember">;

function mix(format: Rules, key: string, [dependencies, code, settings]: unknown[]): unknown {
  if (format.isMember && MEMBERS.test(key)) return withOldMembers(dependencies, settings, format.isMember);
  if (format.dependencies.test(key)) return dependencies;
  if (key === "imports" && isTable(settings)) return withTestImports(code, settings);
  if (format.code.test(key)) return code;
  const versions = [dependencies, code, settings];
  if (!versions.every((value) => value === undefined || isTable(value))) return settings;
  const names = new Set(versions.flatMap((table) => Object.keys(table ?? {})));
  const entries = [...names].flatMap((name) => {
    const values = versions.map((table) => table?.[name]);
    const value = mix(format, key ? `${key}.${name}` : name, values);
    return value === undefined ? [] : [[name, value] as const];
  });
  // A table that held only code, such as the `[package]` of what is now a workspace, goes with that code.
  const wasEmpty = settings !== undefined && Object.keys(settings as Table).length === 0;
  return entries.length > 0 || wasEmpty ? Object.fromEntries(entries) : undefined;
}

/** A package that only left the list would leave every command that runs in each member. */
function withOldMembers(today: unknown, base: unknown, isMember: (entry: string) => boolean): unknown {
  if (isTable(today) && isTable(base))
    return { ...today, packages: withOldMembers(today.packages, base.packages, isMember) };
  const [now, then] = [today ?? [], base];
  if (!Array.isArray(now) || !Array.isArray(then)) return today;
  const isExclusion = (entry: unknown): boolean => `${entry}`.startsWith("!");
  const kept = then.filter((entry) => now.includes(entry) || (!isExclusion(entry) && isMember(`${entry}`)));
  const added = now.filter((entry) => !then.includes(entry));
  const losesNone = kept.every((entry) => now.includes(entry)) && !added.some(isExclusion);
  return losesNone ? today : [...kept, ...added.filter((entry) => !isExclusion(entry))];
}

/** An `imports` entry that points to a test helper counts as a setting, as does any that would shadow it. */
function withTestImports(code: unknown, settings: Table): unknown {
  const leadsToTest = (target: unknown): boolean =>
    typeof target === "string"
      ? roleOf(posix.normalize(target)) === "test"
      : Object.values(target ?? {}).some(leadsToTest);
  const kept = Object.entries(settings).filter(([, target]) => leadsToTest(target));
  if (kept.length === 0) return code;
  const isTaken = (name: string): boolean =>
    kept.some(([key]) => key.includes("*") && name.startsWith(key.slice(0, key.indexOf("*"))));
  const others = Object.entries(isTable(code) ? code : {}).filter(
    ([name, target]) => !isTaken(name) || isDeepStrictEqual(target, settings[name]),
  );
  return Object.fromEntries([...others, ...kept]);
}

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}
