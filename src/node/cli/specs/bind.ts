import { dirname } from "node:path";
import { Refusal } from "../../../core/codes/refusal.ts";
import { plan } from "../../../core/engine/run.ts";
import { type JsonObject, stringifyJson } from "../../../core/lib/json.ts";
import { LOCAL_ORIGIN } from "../../../core/lib/urls.ts";
import { type Binding, BindingsFile, type BindingsJson, bindingsPathFor } from "../../specs/bindings.ts";
import { namesAdvice } from "../../specs/select.ts";
import { hasOwnCheck } from "../../specs/sentences.ts";
import { wordsOf } from "../../specs/words.ts";
import { Failure } from "../../system/failure.ts";
import { displayPath, writeText } from "../../system/files.ts";
import { type Files, filesIn, ON_DISK, requireInside } from "../criteria/files.ts";
import type { InSpec } from "../criteria/in-spec.ts";
import { readSource } from "../criteria/source.ts";
import { placeOf, type SourcedCriterion } from "../criteria/written.ts";
import { undeclaredAmong } from "./static-ties.ts";

export interface BindRequest {
  file: string;
  id: string;
  tests?: string[];
  check?: string | JsonObject;
  manual?: string;
}

export interface Bound {
  id: string;
  text: string;
  /** The file that was written. */
  bindings: string;
  /** Present if a test's name looks like a slip. */
  warning?: string;
}

/**
 * Ties a criterion to tests, a check or a person, in the place of any earlier binding. The spec is not touched.
 * Given a `project`, it reads and writes nothing outside that folder.
 */
export async function bind({ file, id, ...request }: BindRequest, project?: string): Promise<Bound> {
  const target = targetOf(request);
  const files = project ? filesIn(project) : ON_DISK;
  const subject = await criterionAt(file, id, files);
  const { spec, item } = subject;
  const path = bindingsPathFor(spec.path);
  const bindings = new BindingsFile(project ? requireInside(project, path) : path);
  const specs = await withoutRivals(bindings, subject, files);
  const reference = bindings.referenceTo(spec);
  const json = {
    ...bindings.json,
    specs: {
      ...specs,
      [reference]: { ...specs[reference], [item.id]: { criterion: item.wording, ...target } },
    },
  };
  writeText(bindings.path, `${stringifyJson(json, 2)}\n`);
  const warning = await warningFor(target.tests ?? [], dirname(bindings.path));
  return { id: item.id, text: item.text, bindings: displayPath(bindings.path), warning };
}

/**
 * A line of a plain list has one key in `PRD.md` and another in `PRD.md#acceptance`. An earlier binding under
 * the other key would go on deciding there, so it is dropped, unless it may be another line's.
 */
async function withoutRivals(
  bindings: BindingsFile,
  { spec, item }: InSpec,
  files: Files,
): Promise<BindingsJson["specs"]> {
  const specs = structuredClone(bindings.json.specs);
  const [own, whole] = [bindings.referenceTo(spec), bindings.referenceTo({ path: spec.path })];
  const rivals = Object.entries(specs)
    .filter(([reference]) => reference !== own && `${reference}#`.startsWith(`${whole}#`))
    .flatMap(([reference, byId]) =>
      Object.keys(byId)
        .filter((id) => byId[id]?.criterion === item.wording)
        .map((id) => ({ reference, byId, id })),
    );
  if (spec.format || rivals.length === 0) return specs;
  const { criteria } = await readSource(spec.path, files);
  if (criteria.filter(({ inSpec }) => inSpec?.item.wording === item.wording).length !== 1) return specs;
  for (const { reference, byId, id } of rivals) {
    delete byId[id];
    if (Object.keys(byId).length === 0) delete specs[reference];
  }
  return specs;
}

/** Only a warning, since the test may be written next, or get its name at run time. */
async function warningFor(tests: readonly string[], folder: string): Promise<string | undefined> {
  const absent = tests.length > 0 ? await undeclaredAmong(tests, folder) : [];
  if (absent.length === 0) return undefined;
  const names = absent.map((name) => `"${name}"`).join(" or ");
  return `No test file declares ${names}. Unless a run names it, it proves nothing.`;
}

function targetOf({
  tests = [],
  check,
  manual,
}: Omit<BindRequest, "file" | "id">): Omit<Binding, "criterion"> {
  if ([tests[0], check, manual].filter((given) => given !== undefined).length !== 1) {
    throw new Failure(
      "Give the names of tests, or a check, or the reason for leaving it to a person: one of the three.",
    );
  }
  if ([...tests, manual].some((words) => words?.trim() === ""))
    throw new Failure("A test's name or a reason is blank. Fill it in.");
  if (check !== undefined) refuseMalformed(check);
  return tests.length > 0 ? { tests: [...new Set(tests)] } : { check, manual };
}

/** Checks only the form. How a sentence parses depends on the evidence, so `lint` and `check` report that. */
function refuseMalformed(check: string | JsonObject): void {
  try {
    plan({ criteria: [typeof check === "string" ? check : { check }] });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const body = error.toBody("en", LOCAL_ORIGIN);
    throw new Failure(body.message, body);
  }
}

async function criterionAt(file: string, id: string, files: Files): Promise<InSpec> {
  const all = (await readSource(file, files)).criteria.filter(({ inSpec }) => inSpec);
  if (all.length === 0)
    throw new Failure(`${file} is not a spec or a Markdown list, so its criteria have no ids.`);
  // "fr 001" is FR-001, and a scenario's title is as good as its id.
  const key = (words = ""): string => wordsOf(words).replace(/(?<=\D) | (?=\D)/g, "");
  const idOf = ({ inSpec }: SourcedCriterion): string => `${inSpec?.item.id}`;
  const exact = all.filter((written) => idOf(written) === id);
  const [found, rival] = exact.length > 0 ? exact : all.filter((written) => key(idOf(written)) === key(id));
  if (!found?.inSpec) {
    throw new Failure(`${file} has no criterion ${id}. ${namesAdvice(id, all.map(idOf))}`);
  }
  if (rival)
    throw new Failure(
      `${id} is at ${placeOf(found)} and at ${placeOf(rival)}. Name the one file that you mean.`,
    );
  if (hasOwnCheck(found.inSpec.item.wording)) {
    throw new Failure(
      `${placeOf(found)}: ${id} brings its own check after =>, which comes before any binding.`,
    );
  }
  return found.inSpec;
}
