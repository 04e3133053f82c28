import { resolve } from "node:path";
import { isJsonObject, type Json, type JsonObject } from "../../../core/lib/json.ts";
import { LANGS, type Lang, toLang } from "../../../core/lib/text.ts";
import { DAY } from "../../../core/lib/time.ts";
import { Failure } from "../../system/failure.ts";
import { readJson } from "../../system/files.ts";
import { readPairs } from "../command.ts";
import { CONFIG_NAME, configsAbove } from "../criteria/locate.ts";
import type { Source } from "../criteria/source.ts";
import { readDuration } from "../duration.ts";
import type { Origin } from "../evidence/gather.ts";
import { projectFolderOf } from "../evidence/project.ts";
import { readServer } from "../service/address.ts";
import { DEFAULT_TIMEOUT_SECONDS, type Job, type JobRequest } from "./job.ts";

type Pairs = Record<"run" | "files" | "outputs", [key: string, value: string][]>;

/** The file that the criteria come from. Undefined if the request names no file and has `-c` or `--task`. */
export function referenceFor(
  { source, criterion, task }: JobRequest,
  exists?: (path: string) => boolean,
): string | undefined {
  if (source !== undefined || criterion || task !== undefined) return source;
  const [config] = configsAbove(".", exists);
  if (config) return config;
  throw new Failure(
    `There is no ${CONFIG_NAME} here. Run \`nodcheck init\`, name a FILE, or use -c SENTENCE.`,
  );
}

export function jobFrom(source: Source | undefined, overrides: JobRequest = {}): Job {
  const { criteria = [], config = {} } = source ?? {};
  const server = overrides.offline ? undefined : (overrides.server ?? config.server);
  const lang = overrides.lang ?? config.lang;
  const typed: Pairs = {
    run: readPairs("--run KEY=COMMAND", overrides.run),
    files: readPairs("--file KEY=PATH", overrides.file),
    outputs: readPairs("--output KEY=PATH", overrides.output),
  };
  return {
    criteria: [
      ...criteria,
      ...(overrides.extra ?? []),
      ...(overrides.criterion ?? []).map((criterion) => ({ criterion })),
    ],
    wanted: {
      given: { ...config.evidence, ...readEvidence(overrides.evidence) },
      origins: new Map([
        ...(source ? originsOf(pairsIn(source, overrides.runInstead?.(config)), source.folder) : []),
        ...originsOf(typed, "."),
      ]),
      roles: config.roles ?? {},
      folder: projectFolderOf(source),
      timeoutMs: readTimeout(overrides.timeout ?? config.timeout ?? DEFAULT_TIMEOUT_SECONDS),
    },
    config,
    hasOwnBase: typeof overrides.base === "object",
    variables: overrides.variables,
    lang: lang === undefined ? undefined : readLang(lang),
    server: server === undefined ? undefined : readServer(server),
    task: overrides.task,
    isPrivate: overrides.private ?? config.private,
    pay: config.pay,
    earns: overrides.earn,
    reference: overrides.source,
    describes: overrides.describe,
    ciTokens: overrides.ciTokens,
    localGitHubToken:
      process.env.NODCHECK_GITHUB_TOKEN ||
      overrides.localGitHubToken ||
      process.env.GITHUB_TOKEN ||
      undefined,
  };
}

/** The config's commands and paths in file order. `Object.keys` alone would put a key such as "2" first. */
function pairsIn({ config, outline }: Source, instead: Readonly<Record<string, string>> = {}): Pairs {
  const pairs = (field: keyof Pairs, values = config[field] ?? {}): [string, string][] => {
    const keys = new Set([...(outline?.parts.get(field)?.parts.keys() ?? []), ...Object.keys(values)]);
    return [...keys].map((key) => [key, `${values[key]}`]);
  };
  return {
    run: pairs("run", { ...config.run, ...instead }),
    files: pairs("files"),
    outputs: pairs("outputs"),
  };
}

function originsOf({ run, files, outputs }: Pairs, folder: string): Map<string, Origin> {
  const origins = new Map<string, Origin>();
  const add = (key: string, value: string, origin: Origin): void => {
    if (!value.trim()) throw new Failure(`The evidence key "${key}" has no command or path. Give it one.`);
    if (origins.has(key)) throw new Failure(`The evidence key "${key}" is given twice. Rename one of them.`);
    origins.set(key, origin);
  };
  for (const [key, line] of run) add(key, line, { kind: "run", line, folder });
  for (const [key, path] of files)
    add(key, path, { kind: "file", path: resolve(folder, path), pattern: path, folder });
  for (const [key, path] of outputs) add(key, path, { kind: "output", path: resolve(folder, path) });
  return origins;
}

function readEvidence(path: string | undefined): JsonObject {
  const evidence = path === undefined ? {} : readJson(path);
  if (isJsonObject(evidence)) return evidence;
  throw new Failure(
    `${path} must hold a JSON object. To send a whole file as one value, use --file KEY=PATH.`,
  );
}

function readTimeout(typed: Json): number {
  const timeout = readDuration("The timeout", `${typed}`, "s");
  if (timeout > 0 && timeout <= DAY) return timeout;
  throw new Failure("The timeout must be more than 0, and at most a day.");
}

function readLang(tag: string): Lang {
  const lang = toLang(tag);
  if (lang) return lang;
  throw new Failure(`The language must be ${LANGS.join(" or ")}, not "${tag}".`);
}
