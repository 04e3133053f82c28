import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import * as z from "zod";
import { Refusal } from "../../core/codes/refusal.ts";
import { validate } from "../../core/codes/validate.ts";
import { jsonObject } from "../../core/lib/fields.ts";
import { Failure } from "../system/failure.ts";
import { displayPath, parseJsonOrFail, readText } from "../system/files.ts";
import { foldersUpFrom } from "../system/folders.ts";
import { type JsonOutline, outlineOf } from "../system/json-outline.ts";
import { BINDINGS_NAME } from "./bindings-name.ts";
import type { Spec, SpecItem } from "./spec.ts";

const nonBlank = z.string().trim().min(1);

const bindingSchema = z.strictObject({
  /** The criterion's wording when it was bound. */
  criterion: z.string(),
  tests: z.array(nonBlank).min(1).optional(),
  check: z.union([nonBlank, jsonObject]).optional(),
  manual: nonBlank.optional(),
});

/** `specs` is keyed by each spec's path relative to the bindings file, and then by criterion id. */
const fileSchema = z.strictObject({
  version: z.literal(1),
  specs: z.record(z.string(), z.record(z.string(), bindingSchema)),
});

export type Binding = z.output<typeof bindingSchema>;
export type BindingsJson = z.output<typeof fileSchema>;

export interface FoundBinding extends Binding {
  path: string;
  line: number;
  isStale: boolean;
}

/** One nodcheck.bindings.json, which need not exist yet. */
export class BindingsFile {
  readonly path: string;
  readonly json: BindingsJson;
  readonly #byId = new Map<string, FoundBinding>();
  readonly #byWording = new Map<string, FoundBinding>();

  constructor(path: string, content = existsSync(path) ? readText(path) : undefined) {
    this.path = path;
    this.json = { version: 1, specs: {} };
    if (content === undefined) return;
    const value = parseJsonOrFail(content, displayPath(path));
    const outline = outlineOf(content, displayPath(path));
    this.json = parse(value, displayPath(path));
    for (const [reference, bindings] of Object.entries(this.json.specs)) {
      for (const [id, binding] of Object.entries(bindings)) this.#index(reference, id, binding, outline);
    }
  }

  /** A spec's key in `specs`, such as `docs/PRD.md#acceptance`. */
  referenceTo({ path, section }: Pick<Spec, "path" | "section">): string {
    const file = relative(dirname(this.path), path).replaceAll(sep, "/");
    return section === undefined ? file : `${file}#${section.toLowerCase()}`;
  }

  /**
   * The binding of a criterion, marked stale if the wording has changed. In plain Markdown an id may be just
   * a position, which shifts when a line is added above, so there a binding is also matched by wording.
   */
  find(spec: Spec, { id, wording }: SpecItem): FoundBinding | undefined {
    const atId = this.#byId.get(`${this.referenceTo(spec)}\0${id}`);
    if (atId?.criterion === wording) return atId;
    const moved = !spec.format && this.#byWording.get(`${this.referenceTo({ path: spec.path })}\0${wording}`);
    if (moved || !atId) return moved || undefined;
    const belongsToAnother = !spec.format && spec.items.some((other) => other.wording === atId.criterion);
    return belongsToAnother ? undefined : { ...atId, isStale: true };
  }

  #index(reference: string, id: string, binding: Binding, outline: JsonOutline): void {
    const line = outline.parts.get("specs")?.parts.get(reference)?.parts.get(id)?.line ?? 1;
    if ([binding.tests, binding.check, binding.manual].filter(Boolean).length !== 1) {
      throw new Failure(
        `${displayPath(this.path)}:${line}: a binding must have one of "tests", "check" and "manual".`,
      );
    }
    const found = { ...binding, path: this.path, line, isStale: false };
    this.#byId.set(`${reference}\0${id}`, found);
    this.#byWording.set(`${reference.replace(/#[^/]*$/, "")}\0${binding.criterion}`, found);
  }
}

function parse(value: unknown, file: string): BindingsJson {
  try {
    return validate(fileSchema, value, { code: "invalid_request", path: "" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Failure(`${file}: ${error.details.message?.en} \`nodcheck bind\` writes this file.`);
  }
}

/**
 * Where a spec's bindings are kept: in the nearest such file above it, or else beside the nearest nodcheck.json,
 * or else at the top of the project. Outside a repository, that is the working folder.
 */
export function bindingsPathFor(specPath: string): string {
  const above = foldersUpFrom(dirname(specPath));
  const top = above.findIndex((folder) => existsSync(join(folder, ".git")));
  const folders = above.slice(0, Math.max(top < 0 ? above.indexOf(process.cwd()) : top, 0) + 1);
  const holding = (name: string): string | undefined =>
    folders.find((folder) => existsSync(join(folder, name)));
  return join(
    holding(BINDINGS_NAME) ?? holding("nodcheck.json") ?? (folders.at(-1) as string),
    BINDINGS_NAME,
  );
}
