import type { JsonNode } from "./json-node.ts";
import type { Markdown } from "./markdown/document.ts";

/** One criterion, as a format finds it. */
export interface SpecItem {
  id: string;
  /** What a list of results shows: a scenario's title, or an item without its id. */
  text: string;
  /** All that it says, with its label and steps. This is what is judged, and what a binding is made for. */
  wording: string;
  line: number;
  /** The names by which `FILE#…` selects it, besides its id and the headings above it. */
  groups?: string[];
}

/** A file, parsed as far as all formats need. It is either JSON or text. */
export interface SpecFile {
  /** Its path as messages show it. */
  file: string;
  content: string;
  json?: JsonNode;
  markdown?: Markdown;
}

export interface ParsedSpec {
  items: SpecItem[];
  /** The spec's name, if the content gives one. */
  name?: string;
}

export interface SpecFormat {
  title: string;
  /** The name that its tool gives every such file, so that the folder is what names the spec. */
  fileName?: string;
  /** Its runners name a test exactly as the scenario is titled. */
  namesTestsByTitle?: true;
  /** Undefined for a file of another format. */
  read(file: SpecFile): ParsedSpec | undefined;
}

/** A file of criteria, or the part of one that was selected. */
export interface Spec {
  path: string;
  isJson: boolean;
  /** What follows `#`, where the ids count from the start of that part and not of the file. */
  section?: string;
  /** What a test writes before an id, to say which spec it means. */
  name: string;
  /** Absent for Markdown of no particular format. */
  format?: SpecFormat;
  /** It was written for nodcheck: it is of no other format, and the grammar reads every line. */
  isCheckList: boolean;
  items: SpecItem[];
  /** Of the whole file, selected or not. */
  ids: string[];
}
