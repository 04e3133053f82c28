import { SaxesParser } from "saxes";
import type { Budget } from "../budget.ts";

export type Attributes = Record<string, string | undefined>;

export interface XmlReader {
  open(name: string, attributes: Attributes): void;
  /** `text` is what the element holds, if it is one of `textElements`. */
  close?(name: string, text?: string): void;
  comment?(content: string): void;
  /** Text is kept for these alone, since most of a large report is what its tests printed. */
  textElements?: readonly string[];
}

const OPENING_CHARACTERS = 4_096;
/** Skips the prolog (declaration, doctype and comments) and captures the root element's name. */
const ROOT = /^\s*(?:(?:<\?[^>]*>|<!DOCTYPE[^>]*>|<!--(?:(?!-->).)*-->)\s*)*(?=<([\w.:-]+))/s;
/** Parser errors to ignore. XML forbids control characters, but runners copy them from a test's output. */
const IGNORED_ERROR = /^(?:disallowed character|malformed character entity)\.$/;
const IGNORED_ERROR_COST = 1_000;
const DEEPEST = 200;

class Malformed extends Error {}

export interface Root {
  name: string;
  start: number;
  /** The document's first few lines, from this element on. */
  opening: string;
}

/** The root element of the document that begins at `from`. */
export function rootOf(content: string, from = 0): Root | undefined {
  const [prolog, name] = ROOT.exec(content.slice(from, from + OPENING_CHARACTERS)) ?? [];
  if (prolog === undefined || name === undefined) return undefined;
  const start = from + prolog.length;
  return { name, start, opening: content.slice(start, start + OPENING_CHARACTERS) };
}

/** A count in an attribute, or 0 where there is none. */
export function countOf(attribute: string | undefined): number {
  return Math.max(0, Math.trunc(Number(attribute)) || 0);
}

/** Streams the elements to `reader`. False if the document is cut short or otherwise not well formed. */
export function readXml(xml: string, reader: XmlReader, budget: Budget): boolean {
  const parser = new SaxesParser({ position: false, xmlns: false });
  let depth = 0;
  let kept: { depth: number; text: string } | undefined;
  const keep = (text: string): void => {
    if (kept) kept.text += text;
  };
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > DEEPEST) throw new Malformed();
    reader.open(name, attributes);
    if (kept || !reader.textElements?.includes(name)) return;
    kept = { depth, text: "" };
    parser.on("text", keep);
  });
  parser.on("closetag", ({ name }) => {
    const text = kept?.depth === depth ? kept.text : undefined;
    depth--;
    reader.close?.(name, text);
    if (text === undefined) return;
    kept = undefined;
    parser.off("text");
  });
  parser.on("cdata", keep);
  parser.on("comment", (content) => reader.comment?.(content));
  parser.on("error", ({ message }) => {
    if (!IGNORED_ERROR.test(message)) throw new Malformed();
    budget.spend(IGNORED_ERROR_COST);
  });
  try {
    parser.write(xml.trimStart()).close();
    return true;
  } catch (error) {
    if (error instanceof Malformed) return false;
    throw error;
  }
}
