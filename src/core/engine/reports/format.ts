import type { JsonObject } from "../../lib/json.ts";
import type { Budget } from "../budget.ts";

export interface XmlFormat<Result> {
  name: string;
  syntax: "xml";
  /** Matches the start of a document, from its root element on. */
  sign: RegExp;
  /** Undefined if the document is not well formed. */
  read(xml: string, budget: Budget): Result | undefined;
}

export interface JsonFormat<Result> {
  name: string;
  syntax: "json";
  /** Detects the format in JSON text. It should match early, so that a truncated report is detected too. */
  sign: RegExp;
  /** Undefined if the object is not in this format. */
  read(object: JsonObject, budget: Budget): Result | undefined;
}

/** A format of lines, such as lcov. It is given the text that is left around any XML and JSON. */
export interface TextFormat<Result> {
  name: string;
  syntax: "text";
  sign: RegExp;
  /** Undefined if it is cut short or malformed. */
  read(content: string, budget: Budget): Result | undefined;
}

export type Format<Result> = XmlFormat<Result> | JsonFormat<Result> | TextFormat<Result>;
