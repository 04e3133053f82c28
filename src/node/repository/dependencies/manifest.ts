import { isJsonObject } from "../../../core/lib/json.ts";

/** One kind of file that lists dependencies. */
export interface Manifest {
  /** Tested on the path from the top of the repository. */
  path: RegExp;
  /** The dependencies' names, normalised and without versions. Throws if the text is malformed. */
  read(text: string): string[];
}

/** The values whose key matches, at any depth of nested objects. */
export function valuesUnder(key: RegExp, document: unknown): unknown[] {
  return entriesOf(document).flatMap(([name, value]) => (key.test(name) ? [value] : valuesUnder(key, value)));
}

/** An object's entries, or none for any other value. */
export function entriesOf(table: unknown): [string, unknown][] {
  return isJsonObject(table) ? Object.entries(table) : [];
}
