import type { Budget } from "../budget.ts";

export type Attributes = Record<string, string | undefined>;

export interface XmlReader {
  open(name: string, attributes: Attributes): void;
  close?(name: string): void;
}

const PROLOG_CHARACTERS = 4_096;
const ROOT = /^\s*(?:(?:<\?[^>]*>|<!DOCTYPE[^>]*>|<!--(?:(?!-->).)*-->)\s*)*<([\w-]+)/s;
/** XML forbids these, yet runners copy them from a test's output into their reports. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is matched
const CONTROLS = /[\u0000-\u0008\u000b\u000c\u000e-\u001f]|&#(?:27|x0{0,2}1[bB]);/g;
/** Files that were joined with `cat` have several declarations and several roots. */
const DECLARATION = /<\?xml [^>]{0,100}>/g;
const SECOND_ROOT = /only one root/;
const JOINED_FILE_COST = 1_000;
const DEEPEST = 200;

class Malformed extends Error {}

export function rootElement(content: string): string | undefined {
  return ROOT.exec(content.slice(0, PROLOG_CHARACTERS))?.[1];
}

/** Streams the elements to `reader`. False if the document is cut short or otherwise not well formed. */
export async function readXml(xml: string, reader: XmlReader, budget: Budget): Promise<boolean> {
  const { SaxesParser } = await import("saxes");
  const parser = new SaxesParser({ position: false, xmlns: false });
  let depth = 0;
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > DEEPEST) throw new Malformed();
    reader.open(name, attributes);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    reader.close?.(name);
  });
  parser.on("error", ({ message }) => {
    if (depth > 0 || !SECOND_ROOT.test(message)) throw new Malformed();
    budget.spend(JOINED_FILE_COST);
  });
  try {
    parser.write(xml.replace(CONTROLS, "").replace(DECLARATION, "")).close();
    return true;
  } catch (error) {
    if (error instanceof Malformed) return false;
    throw error;
  }
}
