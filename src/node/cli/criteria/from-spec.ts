import { LIMITS } from "../../../core/engine/limits.ts";
import type { Json } from "../../../core/lib/json.ts";
import { cut } from "../../../core/lib/text.ts";
import { BindingsFile, bindingsPathFor, type FoundBinding } from "../../specs/bindings.ts";
import { readSpec, type SpecText } from "../../specs/read.ts";
import { hasOwnCheck, parsesAsCheck } from "../../specs/sentences.ts";
import { displayPath } from "../../system/files.ts";
import { type InSpec, isPlainCheck, mayHaveEvidence, tiedCriterion } from "./in-spec.ts";
import type { SourcedCriterion } from "./written.ts";

/**
 * A spec's criteria, in provisional form: once the commands have run, a sentence whose evidence is missing
 * may be judged by tests instead. Undefined for JSON that is not a spec.
 */
export function fromSpec(document: SpecText): SourcedCriterion[] | undefined {
  const spec = readSpec(document);
  if (!spec) return undefined;
  const file = displayPath(spec.path);
  // No bindings for standard input, which has no name for a test to cite, or for a spec over the limit.
  if (spec.path === "-" || spec.items.length > LIMITS.offlineCriteria)
    return spec.items.map(({ wording, line }) => ({ criterion: wording, file, line }));
  const bindings = new BindingsFile(bindingsPathFor(spec.path));
  return spec.items.map((item) => {
    const { id, text, wording, line } = item;
    const binding = hasOwnCheck(wording) ? undefined : bindings.find(spec, item);
    const isPlain = isPlainCheck({ spec, item });
    const by = binding ? "binding" : isPlain || hasOwnCheck(wording) ? "itself" : "evidence";
    const inSpec: InSpec = { spec, item, binding, bindingsPath: bindings.path, by };
    return {
      criterion: criterionFor(inSpec),
      file,
      line,
      inSpec,
      ...((binding || !isPlain) && { id, text }),
    };
  });
}

function criterionFor(inSpec: InSpec): Json {
  const { by, item, binding } = inSpec;
  if (by === "itself" || (mayHaveEvidence(inSpec) && parsesAsCheck(item.wording))) return item.wording;
  return (binding && !binding.isStale && boundCriterion(item.wording, binding)) || tiedCriterion(inSpec);
}

function boundCriterion(wording: string, { check, manual }: FoundBinding): Json | undefined {
  if (typeof check === "object") return { text: cut(wording, LIMITS.criterionCharacters), check };
  const sentence = manual === undefined ? check : "manual";
  if (sentence === undefined) return undefined;
  // An arrow or an open quote in the title would be read as part of the sentence.
  const title = wording.replace(/=>|⇒/g, "→").replace(/["'`“”‘’「」『』]/g, "");
  return `${cut(title, Math.max(LIMITS.criterionCharacters - sentence.length - " => ".length, 2))} => ${sentence}`;
}
