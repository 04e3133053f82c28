import type { CodeFile } from "./language.ts";

export function commentsWith(fits: (comment: string) => boolean, { comments }: CodeFile): number[] {
  return comments.flatMap(({ at, text }) => (fits(text) ? at : []));
}

export function offsetsOf(pattern: RegExp, text: string): number[] {
  return Array.from(text.matchAll(pattern), ({ index }) => index);
}
