import { cut, text } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import { inPlaceParts, MalformedSchema, type SchemaNode } from "./node.ts";

/** The address of a schema that has no `$id`. Nothing is ever fetched from it, or from any other. */
export const DEFAULT_BASE = "https://schema.invalid/root";

/** Collects a schema's `$id`, `$anchor` and `$ref` as it is read, then ties each `$ref` to its target. */
export class References {
  readonly #budget: Budget;
  readonly #named = new Map<string, SchemaNode>();
  readonly #pending: { node: SchemaNode; target: URL }[] = [];

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** Returns the address that references inside the node are relative to. */
  add(node: SchemaNode, parentBase: string): string {
    const { $id, $anchor, $ref } = node.keywords as Partial<Record<string, string>>;
    const id = $id === undefined ? undefined : this.#resolve($id, parentBase, node);
    const base = id ? withoutFragment(id) : parentBase;
    if (id?.hash) this.#name(id.href, node);
    else if (id || node.place === "#") this.#name(base, node);
    if ($anchor !== undefined) this.#name(this.#resolve(`#${$anchor}`, base, node).href, node);
    if ($ref !== undefined) this.#pending.push({ node, target: this.#resolve($ref, base, node) });
    return base;
  }

  link(): void {
    for (const { node, target } of this.#pending) {
      const found = this.#find(target);
      if (!found) throw badReference(node, this.#named.has(withoutFragment(target)));
      node.one.set("$ref", found);
    }
    refuseLoops(this.#pending.map(({ node }) => node));
  }

  #resolve(reference: string, base: string, { place }: SchemaNode): URL {
    this.#budget.spend(500 + 10 * (reference.length + base.length));
    if (URL.canParse(reference, base)) return new URL(reference, base);
    const at = cut(place, 120);
    throw new MalformedSchema(text(`has an invalid address at ${at}.`, `在 ${at} 处的地址不合法。`));
  }

  #name(address: string, node: SchemaNode): void {
    const at = cut(node.place, 120);
    if (this.#named.has(address)) {
      throw new MalformedSchema(
        text(`repeats an $id or $anchor at ${at}.`, `在 ${at} 处的 $id 或 $anchor 重复。`),
      );
    }
    this.#named.set(address, node);
  }

  #find(target: URL): SchemaNode | undefined {
    const root = this.#named.get(withoutFragment(target));
    if (target.hash === "") return root;
    if (!target.hash.startsWith("#/")) return this.#named.get(target.href);
    return descend(root, pointerSteps(target.hash));
  }
}

function withoutFragment({ href }: URL): string {
  return href.split("#")[0] as string;
}

function pointerSteps(fragment: string): string[] | undefined {
  try {
    const steps = decodeURIComponent(fragment).split("/").slice(1);
    return steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  } catch {
    return undefined;
  }
}

function descend(root: SchemaNode | undefined, steps: string[] | undefined): SchemaNode | undefined {
  if (!steps) return undefined;
  let node = root;
  for (let at = 0; node && at < steps.length; at++) {
    const keyword = steps[at] as string;
    const entries = node.many.get(keyword);
    node = entries ? entries.get(steps[++at] as string) : node.one.get(keyword);
  }
  return node;
}

function badReference({ place, keywords }: SchemaNode, isLocal: boolean): MalformedSchema {
  const [at, target] = [cut(place, 120), cut(keywords.$ref as string, 120)];
  return new MalformedSchema(
    isLocal
      ? text(
          `has a $ref at ${at} that leads to no schema: ${target}`,
          `在 ${at} 处的 $ref 没有指向任何 schema：${target}`,
        )
      : text(
          `has a remote $ref at ${at}: ${target} is not fetched, so copy it into $defs.`,
          `在 ${at} 处有远程 $ref：不会抓取 ${target}，请把它复制到 $defs 中。`,
        ),
  );
}

/** Rejects a `$ref` cycle that never descends into the value, since validation would not terminate. */
function refuseLoops(starts: readonly SchemaNode[]): void {
  const state = new Map<SchemaNode, "open" | "done">();
  // Depth-first search with an explicit stack, since a chain of references can be thousands long.
  const stack = starts.map((node) => ({ node, isLeaving: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { node, isLeaving } = top;
    if (isLeaving) state.set(node, "done");
    if (state.get(node) === "done") continue;
    if (state.get(node) === "open") {
      const at = cut(node.place, 120);
      throw new MalformedSchema(text(`has a $ref loop through ${at}.`, `有经过 ${at} 的 $ref 循环。`));
    }
    state.set(node, "open");
    stack.push({ node, isLeaving: true });
    for (const part of inPlaceParts(node)) stack.push({ node: part, isLeaving: false });
  }
}
