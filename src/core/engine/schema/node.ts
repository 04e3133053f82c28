import type { JsonObject } from "../../lib/json.ts";
import type { Text } from "../../lib/text.ts";
import { IN_PLACE } from "./keywords.ts";

/** A parsed, valid schema or subschema. */
export interface SchemaNode {
  /** Where it stands in the whole, such as `#/properties/id`. */
  place: string;
  /** Empty for `true` and `false`. */
  keywords: JsonObject;
  isFalse: boolean;
  /** The subschema of each keyword that has one, and the target of `$ref`. */
  one: Map<string, SchemaNode>;
  /** The subschemas of each keyword that has a list or an object of them, by index or name. */
  many: Map<string, Map<string, SchemaNode>>;
}

/** Thrown at the first error in a schema. */
export class MalformedSchema extends Error {
  /** Worded to follow the word "schema". */
  readonly problem: Text;

  constructor(problem: Text) {
    super("malformed schema");
    this.problem = problem;
  }
}

export function placeOf(parent: string, name: string): string {
  return `${parent}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** The subschemas that judge the same value as the node does. */
export function inPlaceParts({ one, many }: SchemaNode): SchemaNode[] {
  return Object.keys(IN_PLACE).flatMap(
    (keyword) => one.get(keyword) ?? [...(many.get(keyword)?.values() ?? [])],
  );
}
