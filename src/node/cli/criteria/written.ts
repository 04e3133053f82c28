import type { TiedTest } from "../../../core/engine/change/facts/ties.ts";
import { splitList } from "../../../core/engine/criteria/list.ts";
import { isJsonObject, type Json } from "../../../core/lib/json.ts";
import { MANUAL } from "../../specs/words.ts";
import { Failure } from "../../system/failure.ts";
import type { InSpec } from "./in-spec.ts";

export interface SourceLine {
  file?: string;
  line?: number;
}

/** A criterion, and where someone wrote it. */
export interface SourcedCriterion extends SourceLine {
  /** In the form that is sent to the engine or the server. */
  criterion: Json;
  /** Its id in a spec, and its words without that id or its steps. */
  id?: string;
  text?: string;
  /** The tests that are tied to it, once the commands have run. */
  tests?: TiedTest[];
  inSpec?: InSpec;
}

export function placeOf({ file, line }: SourceLine): string {
  return [file, line].filter(Boolean).join(":");
}

export function fromList(list: string, file: string): SourcedCriterion[] {
  return splitList(list).map(({ text, line }) => ({ criterion: text, file, line }));
}

/** Undefined for a criterion that brings its own check. */
function sentenceOf({ criterion }: SourcedCriterion): string | undefined {
  const isBareText = isJsonObject(criterion) && Object.keys(criterion).length === 1;
  const words = isBareText ? criterion.text : criterion;
  return typeof words === "string" ? words : undefined;
}

/** The words of an item that is left to a person, or undefined for any other. */
export function manualWords(written: SourcedCriterion): string | undefined {
  const words = sentenceOf(written) ?? "";
  return MANUAL.test(words) ? words.replace(MANUAL, "").trim() : undefined;
}

/** The criteria that are judged, and so the ones that a record's digest is over. */
export function toSend(criteria: readonly SourcedCriterion[]): SourcedCriterion[] {
  const sent = criteria.filter((written) => manualWords(written) === undefined);
  if (sent.length > 0) return sent;
  throw new Failure("Every criterion is left to a person, so nothing can be checked. Add one that can be.");
}
