import { isJsonObject, type Json, ownValue } from "../../core/lib/json.ts";
import { Failure } from "../system/failure.ts";
import type { JsonOutline } from "../system/json-outline.ts";

/** A value in a JSON file, with the line that it starts on. */
export class JsonNode {
  readonly value: Json;
  readonly #outline: JsonOutline;
  readonly #file: string;

  constructor(value: Json, outline: JsonOutline, file: string) {
    this.value = value;
    this.#outline = outline;
    this.#file = file;
  }

  get line(): number {
    return this.#outline.line;
  }

  /** The first of these members that is there and not null. */
  member(...names: string[]): JsonNode | undefined {
    if (!isJsonObject(this.value)) return undefined;
    for (const name of names) {
      const value = ownValue(this.value, name) ?? null;
      if (value !== null)
        return new JsonNode(value, this.#outline.parts.get(name) as JsonOutline, this.#file);
    }
    return undefined;
  }

  /** An object's member names, in the order written. */
  names(): string[] {
    return isJsonObject(this.value) ? [...this.#outline.parts.keys()] : [];
  }

  /** A list's entries. Any other value counts as a list of one. */
  entries(): JsonNode[] {
    if (!Array.isArray(this.value)) return [this];
    return this.value.map(
      (value, index) => new JsonNode(value, this.#outline.parts.get(`${index}`) as JsonOutline, this.#file),
    );
  }

  /** The first of these members that is a non-blank string or a number, joined into one line. */
  words(...names: string[]): string | undefined {
    return names.map((name) => this.member(name)?.ownWords()).find(Boolean);
  }

  ownWords(): string | undefined {
    const isScalar = typeof this.value === "string" || typeof this.value === "number";
    return (
      (isScalar &&
        `${this.value}`
          .split(/[\r\n]/)
          .map((line) => line.trim())
          .filter(Boolean)
          .join(" ")) ||
      undefined
    );
  }

  /** A string, or the description in an object. Anything else is refused, so that no criterion is dropped. */
  criterion(): string {
    const words = this.ownWords() ?? this.words("description", "text", "criterion", "title", "name");
    if (words !== undefined) return words;
    throw this.fault('a criterion must be a sentence, or an object with a "description".');
  }

  fault(problem: string): Failure {
    return new Failure(`${this.#file}:${this.line}: ${problem}`);
  }
}
