import { existsSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readBlob, readFileAt } from "../../repository/git/blobs.ts";
import type { Project } from "../../repository/replay/project.ts";
import { Failure } from "../../system/failure.ts";
import { BindingsFile, type FoundBinding } from "../bindings.ts";
import { readSpec } from "../read.ts";
import type { Spec, SpecItem } from "../spec.ts";

/** A criterion of a spec, with its current binding. */
export interface BoundCriterion {
  spec: Spec;
  item: SpecItem;
  binding?: FoundBinding;
  /** The file that holds its binding, or would. */
  bindingsPath: string;
}

type Compared = Pick<Project, "repository" | "base" | "files">;

/** The specs and bindings as they were at the base. A file that is unreadable there counts as empty. */
export class SpecsAtBase {
  readonly #compared: Compared;
  readonly #wordings = new Map<Spec, Promise<Map<string, string> | undefined>>();
  readonly #bindings = new Map<string, Promise<BindingsFile | undefined>>();

  constructor(compared: Compared) {
    this.#compared = compared;
  }

  /** Whether the criterion had the same id and wording at the base. */
  async hadWords({ spec, item }: BoundCriterion): Promise<boolean> {
    if (!this.#wordings.has(spec)) this.#wordings.set(spec, this.#wordingsOf(spec));
    const wordings = await this.#wordings.get(spec);
    return wordings === undefined || wordings.get(item.id) === item.wording;
  }

  async bindingOf({ spec, item, bindingsPath: path }: BoundCriterion): Promise<FoundBinding | undefined> {
    if (!this.#bindings.has(path)) this.#bindings.set(path, this.#bindingsAt(path));
    return (await this.#bindings.get(path))?.find(spec, item);
  }

  async hadBinding(subject: BoundCriterion): Promise<boolean> {
    const [before, now] = [await this.bindingOf(subject), subject.binding];
    const target = (binding?: FoundBinding): unknown[] => [binding?.tests, binding?.check, binding?.manual];
    return before?.isStale === false && isDeepStrictEqual(target(before), target(now));
  }

  /** Undefined for a spec that the change didn't touch. */
  async #wordingsOf({ path, section, isJson }: Spec): Promise<Map<string, string> | undefined> {
    const { repository, files } = this.#compared;
    const inTree = this.#inTree(path);
    const file = files.find((changed) => changed.path === inTree);
    if (!file) return undefined;
    const blob = file.before && (await readBlob(repository, file.before));
    const spec =
      blob && unlessUnreadable(() => readSpec({ path, content: textOf(blob), isJson, selector: section }));
    return new Map(spec?.items.map(({ id, wording }) => [id, wording]));
  }

  /** Reads the base's tree and not the diff, in which a git-ignored bindings file would look unchanged. */
  async #bindingsAt(path: string): Promise<BindingsFile | undefined> {
    const { repository, base } = this.#compared;
    const inTree = this.#inTree(path);
    const blob = inTree.startsWith("../") ? undefined : await readFileAt(repository, base.tree, inTree);
    return blob && unlessUnreadable(() => new BindingsFile(path, textOf(blob)));
  }

  #inTree(path: string): string {
    const real = existsSync(path) ? realpathSync(path) : path;
    return relative(this.#compared.repository.root, real).replaceAll(sep, "/");
  }
}

function textOf(blob: Buffer): string {
  return new TextDecoder().decode(blob);
}

function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}
