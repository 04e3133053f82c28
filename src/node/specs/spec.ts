import type { JsonNode } from "./json-node.ts";
import type { Markdown } from "./markdown/document.ts";

/** One criterion, as a format finds it. */
export interface SpecItem {
  id: string;
  /** What a list of results shows: a scenario's title, or an item without its id. */
  text: string;
  /** The full text, with label and steps. This is what is judged, and what a binding records. */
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
  /** The fixed name of this format's files, such as spec.md. Such a spec is named after its folder. */
  fileName?: string;
  /** This format's test runners use a scenario's title as the test's name. */
  namesTestsByTitle?: true;
  /** Undefined for a file of another format. */
  read(file: SpecFile): ParsedSpec | undefined;
}

/** A file of criteria, or the part of one that was selected. */
export interface Spec {
  path: string;
  isJson: boolean;
  /** The selector after `#`. Set only if positional ids count from the start of that section. */
  section?: string;
  /** What a test writes before an id, to say which spec it means. */
  name: string;
  /** Absent for Markdown of no particular format. */
  format?: SpecFormat;
  /** True for a file written for nodcheck: it has no known format, and every line parses as a check. */
  isCheckList: boolean;
  items: SpecItem[];
  /** Every id in the file, including those outside the selection. */
  ids: string[];
}
