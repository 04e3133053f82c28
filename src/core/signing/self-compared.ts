import type { CodeSource } from "./source.ts";

/** Whether the base is the judged code itself, so that every claim about the change is vacuous. */
export function isSelfCompared({ commit, tree, base, dirty }: CodeSource): boolean {
  return base === tree || (base === commit && !dirty);
}
