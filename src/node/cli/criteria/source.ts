import { dirname } from "node:path";
import { LIMITS } from "../../../core/engine/limits.ts";
import { isJsonObject, type Json } from "../../../core/lib/json.ts";
import { nearest } from "../../../core/lib/nearest.ts";
import { Failure } from "../../system/failure.ts";
import { displayPath, parseJsonOrFail } from "../../system/files.ts";
import { type JsonOutline, outlineOf } from "../../system/json-outline.ts";
import { type Config, configSchema, readConfig } from "./config.ts";
import { type Files, ON_DISK } from "./files.ts";
import { type Located, locateAll } from "./references.ts";
import { fromList, type SourcedCriterion } from "./written.ts";

/** A plain list may start with a checkbox, `[ ]`, so a leading `[` alone doesn't mean JSON. */
const STARTS_JSON = /^\s*(?:\{|\[\s*["{])/;

/** What one file asks for. `check` and `verify --criteria` both read it here, so they can't disagree. */
export interface Source {
  criteria: SourcedCriterion[];
  config: Config;
  outline?: JsonOutline;
  /** What the paths and commands in it are relative to. */
  folder: string;
}

/** Reads a nodcheck.json, a list, a spec, or a part of one (`PRD.md#Acceptance`). */
export async function readSource(reference: string, files: Files = ON_DISK): Promise<Source> {
  const [only, ...others] = (await locateAll(reference, process.cwd(), files)) as [Located, ...Located[]];
  const source =
    others.length === 0
      ? await readFile(only, files)
      : { criteria: [], config: { criteria_file: reference }, folder: process.cwd() };
  const criteria = [...(await readNamed(source, files)), ...source.criteria];
  if (criteria.length === 0) throw noCriteria(only);
  if (criteria.length > LIMITS.offlineCriteria)
    throw tooManyCriteria(criteria, LIMITS.offlineCriteria, "nodcheck");
  return { ...source, criteria };
}

export function tooManyCriteria(criteria: readonly SourcedCriterion[], most: number, judge: string): Failure {
  const { file = "FILE", inSpec } = criteria.find((written) => written.inSpec) ?? {};
  const part = inSpec?.item.groups?.at(-1) ?? "SECTION";
  return new Failure(
    `There are ${criteria.length} criteria, and ${judge} takes 1 to ${most}. Select fewer, by a story, requirement or heading: "${file}#${part}".`,
    { error: "invalid_request", path: "criteria" },
  );
}

async function readNamed({ config, folder }: Source, files: Files): Promise<SourcedCriterion[]> {
  const named = new Map<string, SourcedCriterion[]>();
  for (const reference of [config.criteria_file ?? []].flat()) {
    for (const located of await locateAll(reference, folder, files)) {
      const { criteria, config: own } = await readFile(located, files);
      if (own.criteria_file) throw new Failure(`${reference} is a criteria_file, so it can't name another.`);
      if (criteria.length === 0) throw noCriteria(located);
      // A file that matches two globs counts once.
      named.set(`${located.path}#${located.selector}`, criteria);
    }
  }
  return [...named.values()].flat();
}

function noCriteria({ path, selector }: Located): Failure {
  const place = [displayPath(path), selector].filter(Boolean).join("#");
  return new Failure(`${place} holds no criteria. Add one, such as "tests pass".`);
}

async function readFile({ path, selector }: Located, files: Files): Promise<Source> {
  const [content, file, folder] = [await files.read(path), displayPath(path), dirname(path)];
  const isJson = /\.json$/i.test(path) || STARTS_JSON.test(content);
  const value = isJson ? parseJsonOrFail(content, file) : null;
  const isConfig = isJsonObject(value) && ("criteria" in value || "criteria_file" in value);
  // Imported lazily: the spec parsers are large, and a plain nodcheck.json needs none of them.
  const criteria =
    !isConfig && (await import("./from-spec.ts")).fromSpec({ path, content, isJson, selector });
  if (criteria) return { criteria, config: {}, folder };
  if (selector !== undefined) throw new Failure(`${file} has no section "${selector}". It is not a spec.`);
  const outline = outlineOf(content, file);
  if (isOfNoKnownShape(value)) throw noKnownShape(file, outline);
  const config = readConfig(value, file);
  const place = Array.isArray(value) ? outline : outline.parts.get("criteria");
  return { criteria: fromJson(config.criteria ?? [], file, place), config, outline, folder };
}

/** False if any key is a field of nodcheck.json, even misspelt: `readConfig` then gives a better error. */
function isOfNoKnownShape(value: Json): boolean {
  const names = isJsonObject(value) ? Object.keys(value) : [];
  return (
    names.length > 0 && !names.some((name) => nearest(name, Object.keys(configSchema.shape))?.isMisspelling)
  );
}

function noKnownShape(file: string, { line }: JsonOutline): Failure {
  return new Failure(
    `${file}:${line} is in no shape that nodcheck knows. JSON must have "criteria", or be Ralph's prd.json, a feature list, or Task Master's tasks with a "testStrategy".`,
  );
}

function fromJson(criteria: Json, file: string, outline: JsonOutline | undefined): SourcedCriterion[] {
  if (typeof criteria === "string")
    return fromList(criteria, file).map((it) => ({ ...it, line: outline?.line }));
  if (!Array.isArray(criteria)) throw new Failure(`${file}:${outline?.line}: criteria must be a list.`);
  return criteria.map((criterion, index) => ({
    criterion,
    file,
    line: outline?.parts.get(`${index}`)?.line,
  }));
}
