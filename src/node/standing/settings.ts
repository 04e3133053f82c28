import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { isJsonObject } from "../../core/lib/json.ts";
import { projectFolder } from "../hosts/adapters/claude.ts";
import { entryAt } from "../system/files.ts";
import { configFolder } from "../system/folders.ts";
import { HIGHEST_EARNED_LEVEL, type Level, parseLevel } from "./levels.ts";
import { expandHome, realPath } from "./paths.ts";

const VERSION = 1;

/** The settings file's own fields, with every default filled in and every folder's links resolved. */
export interface StandingSettings {
  version: typeof VERSION;
  workspace: string;
  promote_after: number;
  max_auto_level: Level;
  proof_before: string[];
  file_proof_roots: string[];
  http_proof_targets: string[];
  command_allowlist: string[];
}

export function settingsPath(): string {
  return join(configFolder(), "standing.json");
}

export function isStandingOn(): boolean {
  return entryAt(settingsPath()) !== undefined;
}

export function createSettings(workspace: string): void {
  mkdirSync(configFolder(), { recursive: true, mode: 0o700 });
  const content = `${JSON.stringify(validate({ workspace }, workspace), null, 2)}\n`;
  writeFileSync(settingsPath(), content, { flag: "wx", mode: 0o600 });
}

/** Settings that name no workspace apply to the host's project, or else to `cwd`. */
export function readSettings(cwd: string): StandingSettings {
  try {
    return validate(readJsonFile(settingsPath()), projectFolder() ?? cwd);
  } catch (error) {
    throw new Error(
      `The settings in ${settingsPath()} are broken: ${(error as Error).message}. ` +
        "Correct the file, or remove it and run `nodcheck standing init`; the ledger is kept either way.",
    );
  }
}

export function readJsonFile(path: string): unknown {
  return JSON.parse(new TextDecoder().decode(readFileSync(path)));
}

/** Validates without a schema library, whose load time alone would exceed the hook's time budget. */
function validate(file: unknown, project: string): StandingSettings {
  if (!isJsonObject(file)) throw new Error("it must hold a JSON object");
  const field = <T>(name: keyof StandingSettings, fallback: unknown, { wants, read }: Reader<T>): T => {
    const value = read(file[name] === undefined ? fallback : file[name]);
    if (value === undefined) throw new Error(`${name} must be ${wants}`);
    return value;
  };
  const workspace = field("workspace", project, folder());
  const settings: StandingSettings = {
    version: field("version", VERSION, KNOWN_VERSION),
    workspace,
    promote_after: field("promote_after", 10, COUNT),
    max_auto_level: field("max_auto_level", HIGHEST_EARNED_LEVEL, EARNED_LEVEL),
    proof_before: field("proof_before", [], listOf(TEXT)),
    file_proof_roots: field("file_proof_roots", [workspace], listOf(folder(workspace))),
    http_proof_targets: field("http_proof_targets", [], listOf(URL_PREFIX)),
    command_allowlist: field("command_allowlist", [], listOf(TEXT)),
  };
  // A misspelt name would otherwise switch its rule off in silence.
  const stray = Object.keys(file).find((name) => !Object.hasOwn(settings, name));
  if (stray === undefined) return settings;
  throw new Error(`"${stray}" is not one of ${Object.keys(settings).join(", ")}`);
}

interface Reader<T> {
  wants: string;
  read: (value: unknown) => T | undefined;
}

const KNOWN_VERSION: Reader<typeof VERSION> = {
  wants: `${VERSION}, the only one that this nodcheck reads`,
  read: (value) => (value === VERSION ? VERSION : undefined),
};

const COUNT: Reader<number> = {
  wants: "a whole number from 1",
  read: (value) => (typeof value === "number" && Number.isInteger(value) && value >= 1 ? value : undefined),
};

const EARNED_LEVEL: Reader<Level> = {
  wants: "L0, L1 or L2",
  read: (value) => {
    const level = parseLevel(value);
    return level && level > HIGHEST_EARNED_LEVEL ? HIGHEST_EARNED_LEVEL : level;
  },
};

const TEXT: Reader<string> = {
  wants: "text that is not blank",
  read: (value) => (typeof value === "string" && value.trim()) || undefined,
};

const URL_PREFIX: Reader<string> = {
  wants: "an http or https URL",
  read: (value) =>
    typeof value === "string" && /^\s*https?:\/\//i.test(value) && URL.canParse(value) ? value : undefined,
};

/** Reads a folder's path. A relative path is resolved against `base`, and refused if there is none. */
function folder(base = ""): Reader<string> {
  return {
    wants: base ? "a path" : "an absolute path",
    read: (value) => {
      const path = typeof value === "string" ? expandHome(value) : "";
      return isAbsolute(path) || (path && base) ? realPath(path, base) : undefined;
    },
  };
}

function listOf(entry: Reader<string>): Reader<string[]> {
  return {
    wants: `a list, each entry ${entry.wants}`,
    read: (value) => {
      const entries = Array.isArray(value) ? value.map(entry.read) : undefined;
      return entries?.every((read) => read !== undefined) ? entries : undefined;
    },
  };
}
